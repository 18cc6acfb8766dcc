package lesson

import "strings"

const (
	// HarnessExercise is the gateway's graded exercise.
	HarnessExercise = "test-my-harness"
	// HarnessLab is the name under which its tries are kept, whichever lesson led there.
	HarnessLab = "your-own-harness/" + HarnessExercise
	// HarnessLabPath is its page.
	HarnessLabPath = "/gateway?exercise=" + HarnessExercise
)

// LabRef names something in a lesson that is passed or not.
type LabRef struct{ Ref, Title string }

// Labs lists a lesson's labs. A link to the gateway's exercise makes that one of them.
func (l *Lesson) Labs() (labs []LabRef) {
	for _, page := range l.Pages {
		if page.Scenario != nil && page.Scenario.Lab != nil {
			labs = append(labs, LabRef{page.Scenario.Ref(), page.Title})
		}
	}
	if l.LinksToHarnessLab() {
		labs = append(labs, LabRef{HarnessLab, "Test my harness"})
	}
	return labs
}

// LinksToHarnessLab reports whether the lesson sends its students to the gateway's exercise.
func (l *Lesson) LinksToHarnessLab() bool { return strings.Contains(l.Prose, "("+HarnessLabPath) }

// Predictions lists the questions that the lesson's pages ask within their runs.
func (l *Lesson) Predictions() (questions []Question) {
	for _, page := range l.Pages {
		if page.Scenario != nil {
			questions = append(questions, page.Scenario.Predictions...)
		}
	}
	return questions
}
