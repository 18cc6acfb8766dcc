package questionview

import (
	"cmp"
	"slices"

	"github.com/a-h/templ"

	"roundtrip/internal/assess"
	"roundtrip/internal/lesson"
	"roundtrip/views/ui"
)

// Asked is a question on a page: where its answer goes, and its verdict once it has one.
type Asked struct {
	assess.Judged
	Anchor string

	action  string
	Lesson  *lesson.Lesson // nil in the quiz on a run
	runPath string
	offline bool
}

// goes says who grades the answer.
func (a Asked) goes() templ.Attributes {
	return ui.Choose(a.offline, GradedHere(a.ID), postedTo(a.action))
}

func postedTo(action string) templ.Attributes {
	return templ.Attributes{"method": "post", "action": action, "data-act": true}
}

// GradedHere names the key in the page. The method "dialog" sends nothing anywhere, even without scripts.
func GradedHere(id string) templ.Attributes {
	return templ.Attributes{"method": "dialog", "data-graded-by": id}
}

// AskedInLesson is a question of a self-check, there or in the review.
func AskedInLesson(lesson *lesson.Lesson, judged assess.Judged, inReview bool) Asked {
	return Asked{
		Judged: judged, Lesson: lesson, Anchor: ui.Choose(inReview, lesson.Slug+"-", "") + judged.ID,
		action: "/api/lessons/" + lesson.Slug + "/answers/" + judged.ID + ui.Choose(inReview, "?from=review", ""),
	}
}

// AskedOfRun is a question of the quiz on a run.
func AskedOfRun(runID string, judged assess.Judged) Asked {
	return Asked{Judged: judged, Anchor: judged.ID, action: ui.RunAction(runID, "quiz", judged.ID), runPath: "/runs/" + runID}
}

// placeOf gives the page that feedback links to, and the words that lead up to its step.
func (a Asked) placeOf(scenario string) (path, words string) {
	if a.Lesson == nil {
		return a.runPath, "See step "
	}
	page, _ := a.Lesson.Page(cmp.Or(scenario, a.Lesson.Pages[0].Slug))
	return ui.LessonPath(a.Lesson, page.Slug), "See “" + page.Title + "”, step "
}

// settled reports whether there is nothing more to try.
func (a Asked) settled() bool {
	return a.Verdict.Correct || (a.Type == lesson.Recall && a.Verdict.Given() && !a.Verdict.Unrated)
}

func (a Asked) Instruction() string {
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
