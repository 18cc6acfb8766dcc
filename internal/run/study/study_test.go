package study_test

import (
	"fmt"
	"testing"

	"roundtrip/internal/assess"
	"roundtrip/internal/assess/history"
	"roundtrip/internal/assess/progress"
	"roundtrip/internal/classroom/store"
	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/recorder"
	"roundtrip/internal/run"
	"roundtrip/internal/run/study"
	"roundtrip/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// counting gives a course whose one question asks for a run's two requests.
func counting(t *testing.T) (study.Study, *lesson.Course) {
	database, err := db.Open(t.Context(), t.TempDir())
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, database.Close()) })
	course, err := lesson.LoadFolder(testkit.Folder(t, map[string]string{
		"l/lesson.md":       "---\ntitle: T\n---\n::: scenario a\n::: self-check",
		"l/a.yaml":          testkit.SoundScenario,
		"l/self-check.yaml": "- {id: q, type: short, scenario: a, ask: How many, count: {happens: schema_sent}, why: Because.}",
	}))
	testkit.Must(t, err)
	runner := run.New(run.Parts{Recorder: recorder.New(database), Sandbox: testkit.Sandbox(t)})
	return study.Study{Runner: runner, History: &history.History{DB: database, Classes: store.Copies{}}}, course
}

func TestAnAnswerThatCannotBeReadDoesNotSpoilTheFirstTry(t *testing.T) {
	s, course := counting(t)
	in := course.Lessons[0]
	_, err := s.Answer(t.Context(), "ann", in, "q", assess.Given{Text: "a few"}, false)
	testkit.Holds(t, fmt.Sprint(err), "needs one number", "No try was used")
	_, err = s.Answer(t.Context(), "ann", in, "q", assess.Given{Text: "two in total"}, false)
	testkit.Must(t, err)
	standing, err := s.Progress(t.Context(), "ann", course)
	if testkit.Must(t, err); standing.Standing(in, in.Questions[0]) != (progress.Standing{Tries: 1, FirstRight: true}) {
		t.Errorf("%+v", standing.Record)
	}
}

func TestAReviewShowsOnlyTheVerdictsOfItsOwnSitting(t *testing.T) {
	s, course := counting(t)
	answerAndReview := func(text string, began int) study.Review {
		_, err := s.Answer(t.Context(), "ann", course.Lessons[0], "q", assess.Given{Text: text}, true)
		testkit.Must(t, err)
		review, err := s.Review(t.Context(), "ann", course, began, true)
		if testkit.Must(t, err); len(review.Questions) != 1 {
			t.Fatalf("%+v", review)
		}
		return review
	}
	first := answerAndReview("5", progress.NewSitting)
	again := answerAndReview("1", first.Began)
	if first.Questions[0].Verdict.Given() || again.Questions[0].Verdict.Why != "That is too low. Because." {
		t.Errorf("first %+v, then %+v", first.Questions[0].Verdict, again.Questions[0].Verdict)
	}
}
