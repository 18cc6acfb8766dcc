package lesson

import (
	"maps"
	"slices"
	"unicode/utf8"

	"roundtrip/internal/platform/words"
	"roundtrip/internal/platform/yamlfile"
)

// A name or title is repeated in lists, tabs and stored runs, so it has a limit far below its file's.
// The limits apply to what is checked or run anew. A lesson that is already stored opens whatever its lengths.
const (
	maxShortText = 200
	maxSentences = 2000
)

func (s *Scenario) overlong() yamlfile.Mistakes {
	r, at := &rules{}, s.Source
	r.short(at.Near("title"), "title", s.Title)
	r.short(at.Near("secrets"), "name", slices.Collect(maps.Keys(s.Secrets))...)
	for name, service := range s.World.Services {
		r.short(at.Near("world", "services", name), "name or title", name, service.Title)
	}
	for i, use := range s.MCP {
		r.short(at.Near("mcp", i), "name", use.Server)
	}
	for i, caption := range s.Captions {
		r.short(at.Near("captions", i, "title"), "title", caption.Title)
	}
	r.ids(at.Near("predictions"), s.Predictions)
	if s.Lab != nil {
		for i, variant := range s.Lab.Variants {
			r.short(at.Near("lab", "variants", i, "title"), "title", variant.Title)
			for _, goal := range s.Lab.GoalsOf(variant) {
				r.sentences(at.Near("lab"), "lab's goal", goal.Text, goal.IfMissed)
			}
		}
	}
	return r.Mistakes
}

// Overlong finds the short fields that are past their limit, apart from those of scenarios.
func (l *Lesson) Overlong() yamlfile.Mistakes {
	r, at := &rules{}, l.source
	r.short(at.Near("title"), "title", l.Title)
	r.short(at.Near("part"), "heading", l.Part)
	r.sentences(at.Near("summary"), "summary", l.Summary)
	r.sentences(at.Near("goals"), "goal", l.Goals...)
	for i, idea := range l.Ideas {
		r.short(at.Near("ideas", i, "id"), "id", idea.ID)
		r.sentences(at.Near("ideas", i), "idea", idea.Text, idea.Myth)
	}
	for i, term := range l.Terms {
		r.short(at.Near("terms", i), "term", term.Term)
		r.sentences(at.Near("terms", i), "definition", term.Means)
	}
	for i, work := range l.Reading {
		r.sentences(at.Near("reading", i), "work", work.Title, work.By, work.Link, work.Note)
	}
	if l.QuestionSource != nil {
		r.ids(l.QuestionSource, l.Questions)
	}
	return r.Mistakes
}

func (r *rules) ids(at *yamlfile.Node, questions []Question) {
	for i, question := range questions {
		r.short(at.Near(i, "id"), "id", question.ID)
	}
}

func (r *rules) short(at *yamlfile.Node, what string, texts ...string) {
	r.atMost(at, maxShortText, what, texts)
}

func (r *rules) sentences(at *yamlfile.Node, what string, texts ...string) {
	r.atMost(at, maxSentences, what, texts)
}

func (r *rules) atMost(at *yamlfile.Node, limit int, what string, texts []string) {
	for _, text := range texts {
		if length := utf8.RuneCountInString(text); length > limit {
			r.Add(at, "this %s has %s; keep to %s", what, words.Count(length, "character"), words.Number(limit))
		}
	}
}
