package views

import (
	"cmp"
	"slices"

	"github.com/a-h/templ"

	"roundtrip/internal/assess"
	"roundtrip/internal/lesson"
)

// Asked is a question on a page: where its answer goes, and its verdict once it has one.
type Asked struct {
	assess.Posed
	Verdict assess.Verdict
	Anchor  string

	action  string
	lesson  *lesson.Lesson // nil in the quiz on a run
	runPath string
	offline bool
}

// goes says who grades the answer.
func (a Asked) goes() templ.Attributes {
	return choose(a.offline, gradedHere(a.ID), postedTo(a.action))
}

func postedTo(action string) templ.Attributes {
	return templ.Attributes{"method": "post", "action": action, "data-act": true}
}

// gradedHere names the key in the page. The method "dialog" sends nothing anywhere, even without scripts.
func gradedHere(id string) templ.Attributes {
	return templ.Attributes{"method": "dialog", "data-graded-by": id}
}

// AskedInLesson is a question of a self-check, there or in the review.
func AskedInLesson(lesson *lesson.Lesson, posed assess.Posed, inReview bool) Asked {
	return Asked{
		Posed: posed, lesson: lesson, Anchor: choose(inReview, lesson.Slug+"-", "") + posed.ID,
		action: "/api/lessons/" + lesson.Slug + "/answers/" + posed.ID + choose(inReview, "?from=review", ""),
	}
}

// AskedOfRun is a question of the quiz on a run.
func AskedOfRun(runID string, posed assess.Posed) Asked {
	return Asked{Posed: posed, Anchor: posed.ID, action: runAction(runID, "quiz", posed.ID), runPath: "/runs/" + runID}
}

// placeOf gives the page that feedback links to, and the words that lead up to its step.
func (a Asked) placeOf(scenario string) (path, words string) {
	if a.lesson == nil {
		return a.runPath, "See step "
	}
	page, _ := a.lesson.Page(cmp.Or(scenario, a.lesson.Pages[0].Slug))
	return LessonPath(a.lesson, page.Slug), "See “" + page.Title + "”, step "
}

// settled reports whether there is nothing more to try.
func (a Asked) settled() bool {
	return a.Verdict.Correct || (a.Type == lesson.Recall && a.Verdict.Given() && !a.Verdict.Unrated)
}

func (a Asked) instruction() string {
	if a.Many {
		return "Pick all that apply."
	}
	return map[lesson.QuestionType]string{
		lesson.Order: "Put them in order, first at the top.", lesson.Point: "Pick the step.", lesson.Write: "Write the arguments as JSON.",
	}[a.Type]
}

func (a Asked) nudge() string {
	switch {
	case a.Verdict.Correct:
		return ""
	case a.Many && !slices.ContainsFunc(a.Verdict.Options, func(option assess.GradedOption) bool { return option.Chosen && !option.Right }):
		return " There is more to pick."
	case a.Type == lesson.Short:
		return " Try again."
	default:
		return " Read why, then try again."
	}
}

// placed gives the options' positions in the order that the student last left them.
func (a Asked) placed() []int {
	positions := make([]int, len(a.Options))
	for i := range positions {
		if positions[i] = i; a.Verdict.Given() {
			positions[i] = slices.IndexFunc(a.Options, func(option lesson.Option) bool { return option.Text == a.Verdict.Options[i].Text })
		}
	}
	return positions
}
