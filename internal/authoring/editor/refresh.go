package editor

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"strconv"

	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
)

// refreshGenerated writes again what the editor made from a run, unless the author has changed it since.
func (e *Editor) refreshGenerated(ctx context.Context, before *Editor, scenarios []string) {
	for _, slug := range scenarios {
		e.refreshCaptions(ctx, before, slug)
	}
	e.refreshQuestions(ctx, before, scenarios)
}

func (e *Editor) refreshCaptions(ctx context.Context, before *Editor, slug string) {
	file := FileOf(e.Files, slug)
	old, _ := read(before.Files, file)
	rewrite(e.Files, file, func(whole json.RawMessage) json.RawMessage {
		for i, caption := range jsontext.Items(jsontext.At(old, "captions")) {
			path := []string{"captions", strconv.Itoa(i)}
			if text := plainCaptionFor(before.pathsOf(ctx, slug), caption); text != jsontext.Plain(jsontext.At(caption, "text")) ||
				text == "" {
				continue
			}
			if text := plainCaptionFor(e.pathsOf(ctx, slug), jsontext.At(whole, path...)); text != "" {
				whole = update(whole, append(path, "text"), jsontext.Encode(text))
			}
		}
		return whole
	})
}

// plainCaptionFor gives the stage's own words for the step at which a caption shows, or "".
func plainCaptionFor(paths lesson.Paths, caption json.RawMessage) string {
	shows := func(run *sim.Run) bool { return captionStep(run, caption) > 0 }
	if way := slices.IndexFunc(paths.All(), shows); way >= 0 {
		return plainCaption(paths.All()[way], captionStep(paths.All()[way], caption))
	}
	return ""
}

func (e *Editor) refreshQuestions(ctx context.Context, before *Editor, scenarios []string) {
	file := FileOf(e.Files, lesson.SelfCheck)
	old, _ := read(before.Files, file)
	rewrite(e.Files, file, func(whole json.RawMessage) json.RawMessage {
		for i, question := range jsontext.Items(old) {
			slug, id := scenarioIn(question, ""), jsontext.At(question, "id")
			if !slices.Contains(scenarios, slug) || !bytes.Equal(question, generatedQuestion(before.runOf(ctx, slug), slug, id)) {
				continue
			}
			if fresh := generatedQuestion(e.runOf(ctx, slug), slug, id); fresh != nil {
				whole = update(whole, []string{strconv.Itoa(i)}, fresh)
			}
		}
		return whole
	})
}

// generatedQuestion gives the question with that id among those that a run makes, or nil.
func generatedQuestion(run *sim.Run, slug string, id json.RawMessage) json.RawMessage {
	for _, question := range jsontext.Items(selfCheckForm().spelledOut(questionsOnScenario(run, slug))) {
		if bytes.Equal(jsontext.At(question, "id"), id) {
			return question
		}
	}
	return nil
}
