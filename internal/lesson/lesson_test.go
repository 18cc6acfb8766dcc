package lesson_test

import (
	"path/filepath"
	"strings"
	"testing"

	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/testkit"
)

func TestProseIsSplitIntoPages(t *testing.T) {
	loaded, err := lesson.LoadFolder(testkit.Folder(t, map[string]string{
		"l/lesson.md": "\ufeff---\r\ntitle: T\r\n---\r\nintro\r\n::: scenario a\r\nafter a\r\n```\r\n::: code\r\n```\r\n## Next\r\n" +
			"::: scenario b\r\nend\r\n## Recap",
		"l/a.yaml": testkit.SoundScenario, "l/b.yml": "extends: a",
	}))
	testkit.Must(t, err)
	var got []string
	for _, page := range loaded.Lessons[0].Pages {
		got = append(got, strings.Join(strings.Fields(page.Before+"["+page.Slug+"] "+page.After), " "))
	}
	if want := "intro [a] after a ``` ::: code ``` | ## Next [b] end ## Recap"; strings.Join(got, " | ") != want {
		t.Errorf("pages: %q", got)
	}
}

func TestARecordingIsShownAsSavedAndADamagedOneIsRefused(t *testing.T) {
	original := testkit.Play(t, testkit.SoundScenario)
	var saved strings.Builder
	testkit.Must(t, original.WriteJSON(&saved, ""))
	load := func(text string) (*lesson.Scenario, error) {
		return lesson.ReadScenario(
			filepath.Join(testkit.Folder(t, map[string]string{"s.yaml": "recording: run.json", "run.json": text}), "s.yaml"))
	}
	scenario, err := load("\ufeff" + jsontext.Indent(saved.String()))
	testkit.Must(t, err)
	if run := testkit.Played(t, scenario); !run.Setup.Recorded || run.RequestAt(9) != original.RequestAt(9) ||
		testkit.Kinds(run.Steps) != testkit.Kinds(original.Steps) {
		t.Errorf("it reads back as %s", testkit.Kinds(run.Steps))
	}
	for whole, damaged := range map[string]string{
		`"ok":true`:        `"x":1`,
		`"seq":5`:          `"seq":6`,
		`"is_error":false`: `"x":1`,
		"run/1":            "run/9",
		`"kind":"answer"`:  `"kind":"said"`,
		"]}\n":             "",
	} {
		if _, err := load(strings.Replace(saved.String(), whole, damaged, 1)); err == nil ||
			!strings.Contains(err.Error(), "s.yaml:1: run.json cannot be used") {
			t.Errorf("without %s: %v", whole, err)
		}
	}
}
