package lesson

import (
	"path"

	"roundtrip/internal/platform/yamlfile"
	"roundtrip/internal/sim"
)

// MaxRecordingBytes is the size of the largest recording that is read.
const MaxRecordingBytes = 16_000_000

// loadRecording takes a saved run of a real model in the place of a script, so that a class sees it at no cost.
func (f folder) loadRecording(scenario *Scenario) yamlfile.Mistakes {
	var mistakes yamlfile.Mistakes
	at := scenario.Source.Near("recording")
	if f.files == nil || scenario.Recording != path.Base(scenario.Recording) {
		mistakes.Add(at, "a recording must be a file beside this one")
		return mistakes
	}
	if scenario.Source.Child("task") != nil || scenario.Tools != nil || scenario.Script != nil {
		mistakes.Add(at, "a recording brings its own task and tools; keep only title, captions and predictions beside it")
		return mistakes
	}
	name, data, err := f.read(scenario.Recording)
	if err != nil {
		mistakes.Add(at, "%v", err)
		return mistakes
	}
	text, mistakes := yamlfile.ReadTextUpTo(MaxRecordingBytes, name, data)
	if mistakes != nil {
		return mistakes
	}
	if scenario.Recorded, err = sim.ReadRecording(text); err != nil {
		mistakes.Add(at, "%s cannot be used: %v", scenario.Recording, err)
		return mistakes
	}
	if !scenario.Recorded.Status().Ended() {
		mistakes.Add(at, "%s cannot be used: the run in it has not ended", scenario.Recording)
		return mistakes
	}
	scenario.Recorded.Setup.Recorded, scenario.Recorded.Setup.Provider = true, ""
	scenario.Scenario = scenario.Recorded.Scenario
	return nil
}

// WrittenFor reports whether the author's captions and feedback are about this run. On another model they might be false.
func WrittenFor(run *sim.Run) bool {
	return run.Setup.Recorded || (run.Setup.Scripted && run.Setup.Seat == "")
}
