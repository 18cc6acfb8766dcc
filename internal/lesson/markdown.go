package lesson

import (
	"iter"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/yamlfile"
)

// Markdown yields every text of a lesson that may hold a link, with the line where it starts.
func (l *Lesson) Markdown() iter.Seq2[*yamlfile.Node, string] {
	var places []*yamlfile.Node
	var all []string
	add := func(at *yamlfile.Node, texts ...string) {
		for _, text := range texts {
			places, all = append(places, at), append(all, text)
		}
	}
	addQuestion := func(at *yamlfile.Node, question Question) {
		if add(at, question.Ask, question.Why); question.Format().SelfRated {
			add(at.Near("answer"), jsontext.Plain(question.Answer))
		}
		for i, option := range question.Options {
			add(at.Near("options", i), option.Text, option.Why)
		}
	}
	add(&yamlfile.Node{File: l.source.File, Line: 1}, l.Prose)
	add(l.source, append([]string{l.Summary}, l.Goals...)...)
	for i, idea := range l.Ideas {
		add(l.source.Near("ideas", i), idea.Text, idea.Myth)
	}
	for i, work := range l.Reading {
		add(l.source.Near("reading", i), "[link](<"+work.Link+">)", work.Note)
	}
	for i, question := range l.Questions {
		addQuestion(l.QuestionSource.Near(i), question)
	}
	for _, scenario := range l.Scenarios() {
		for i, caption := range scenario.Captions {
			add(scenario.Source.Near("captions", i), caption.Text)
		}
		for i, question := range scenario.Predictions {
			addQuestion(scenario.Source.Near("predictions", i), question)
		}
		if scenario.Lab != nil {
			add(scenario.Source.Near("lab"), append([]string{scenario.Lab.Solution.Why}, scenario.Lab.Hints...)...)
		}
	}
	return func(yield func(*yamlfile.Node, string) bool) {
		for i, text := range all {
			if !yield(places[i], text) {
				return
			}
		}
	}
}
