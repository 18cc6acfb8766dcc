package transcript

import (
	"cmp"
	"errors"
	"maps"
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim"
)

func isOwnRun(fields object) bool {
	return strings.HasPrefix(fields.text("format"), "roundtrip.run/")
}

// readOwnRun keeps every step as it is, and so leaves a run that had not ended unended.
func (r *reader) readOwnRun(d document) error {
	text := string(d.raw)
	run, err := sim.ReadUnfinishedJSON(text)
	if err != nil {
		return err
	}
	found, props := keysIn(d.raw), propsOf(run)
	maps.DeleteFunc(found, func(key string, _ bool) bool { return strings.Contains(props, key) })
	name := d.fields.text("name")
	if maps.Copy(r.keys, found); len(found) > 0 {
		hide := found.replacer()
		if run, err = sim.ReadUnfinishedJSON(hide.Replace(text)); err != nil {
			return err
		}
		name = hide.Replace(name)
	}
	if len(run.Steps) == 0 {
		return errors.New("the run in it has no steps")
	}
	run.Setup.Imported = cmp.Or(words.Line(run.Setup.Imported, 60), "a saved run")
	r.Runs = append(r.Runs, NamedRun{run, cmp.Or(words.Line(name, 200), nameOf(run))})
	return nil
}

// propsOf is the text of a run's secrets and of its simulated world. Keys there are made to be seen.
func propsOf(run *sim.Run) string {
	scenarios := []sim.Scenario{run.Scenario}
	if run.Fork != nil {
		for _, era := range run.Fork.Past {
			scenarios = append(scenarios, era.Scenario)
		}
	}
	var props []any
	for i := 0; i < len(scenarios); i++ {
		props = append(props, scenarios[i].Secrets, scenarios[i].World)
		for _, tool := range scenarios[i].Tools {
			if tool.Agent != nil {
				scenarios = append(scenarios, *tool.Agent)
			}
		}
	}
	return string(jsontext.Encode(props))
}
