//go:build recordings

package transcript_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"roundtrip/internal/testkit"
)

func TestOtherProjectsTranscripts(t *testing.T) {
	folder := filepath.Join(testkit.Recordings(t), "transcripts")
	data, err := os.ReadFile(filepath.Join(folder, "expected.json"))
	must(t, err)
	var expected map[string]struct {
		Calls         []testkit.CapturedCall `json:"tool_calls"`
		Conversations int
	}
	must(t, json.Unmarshal(data, &expected))
	for name, want := range expected {
		file, err := os.ReadFile(filepath.Join(folder, name))
		must(t, err)
		found := read(t, string(file))
		if !reflect.DeepEqual(callsOf(found), want.Calls) || len(found.Runs) != max(1, want.Conversations) ||
			found.Warnings != nil || found.Masked > 0 {
			t.Errorf("%s: %.600s %q", name, story(found), found.Warnings)
		}
		usable(t, found.Runs[0].Run)
	}
}
