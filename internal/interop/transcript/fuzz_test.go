package transcript_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"roundtrip/internal/interop/transcript"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/testkit"
)

func FuzzRead(f *testing.F) {
	for _, sample := range samples() {
		f.Add(sample.file)
	}
	f.Add(saved(f, testkit.Play(f, "task: Go\ntools: [{name: f, returns: ok}]\nscript: [{call: {name: f}}, {say: Done.}]")))
	f.Fuzz(func(t *testing.T, file string) {
		if found, err := transcript.Read(t.Context(), []byte(file), nil); err == nil {
			for _, run := range found.Runs {
				usable(t, run.Run)
			}
		}
	})
}

// FuzzShapes keeps the JSON whole, and puts another value in one place. Changing bytes seldom gets past the syntax.
func FuzzShapes(f *testing.F) {
	seeds := []string{saved(f, testkit.Play(f, "task: Go\ntools: [{name: f, returns: ok}]\nscript: [{call: {name: f}}, {say: Done.}]"))}
	for _, sample := range samples() {
		seeds = append(seeds, sample.file)
	}
	slices.Sort(seeds)
	f.Add(uint8(0), uint16(3), uint8(0))
	others := []string{
		`null`, `[]`, `{}`, `""`, `7`, `-1`, `true`, `[null]`, `[[]]`, `[{}]`, `"[null]"`, `"result"`, `"assistant"`, `"stop"`,
	}
	f.Fuzz(func(t *testing.T, seed uint8, place uint16, other uint8) {
		file := seeds[int(seed)%len(seeds)]
		countdown := int(place) % (1 + strings.Count(file, ":") + strings.Count(file, "{"))
		changed := replaceAt(json.RawMessage(file), &countdown, json.RawMessage(others[int(other)%len(others)]))
		if found, err := transcript.Read(t.Context(), changed, nil); err == nil {
			usable(t, found.Runs[0].Run)
		}
	})
}

func replaceAt(value json.RawMessage, countdown *int, other json.RawMessage) json.RawMessage {
	if *countdown--; *countdown == -1 {
		return other
	}
	if fields := jsontext.Fields(value); fields != nil {
		for i := range fields {
			fields[i].Value = replaceAt(fields[i].Value, countdown, other)
		}
		return jsontext.Object(fields)
	}
	if items := jsontext.Items(value); items != nil {
		for i := range items {
			items[i] = replaceAt(items[i], countdown, other)
		}
		return jsontext.Encode(items)
	}
	return value
}
