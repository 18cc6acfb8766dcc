package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/assess"
	"roundtrip/internal/class"
	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/input"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/recorder"
	"roundtrip/internal/sim"
	"roundtrip/views"
)

var errNoQuestion = echo.NewHTTPError(http.StatusNotFound, "there is no such question; the lesson may have changed, so reload the page")

const maxTypedBytes = 10_000

// givenAnswer reads an answer into the form in which it is stored.
func givenAnswer(c echo.Context, question lesson.Question) ([]string, error) {
	var form struct {
		Chosen []int           `json:"chosen" form:"chosen"`
		None   bool            `json:"none" form:"none"`
		Text   string          `json:"-" form:"text"`
		Value  json.RawMessage `json:"text"` // a program may send a call's arguments as they are
		Knew   *bool           `json:"knew" form:"knew"`
	}
	if err := bind(c, &form); err != nil {
		return nil, err
	}
	if !jsontext.IsNull(form.Value) {
		form.Text = jsontext.Plain(form.Value)
	}
	switch typed := strings.TrimSpace(input.Tidy(form.Text)); {
	case question.Type == lesson.Sort && !isJSON(c):
		return sortedOntoTheModel(c, question)
	case question.Type == lesson.Order && !isJSON(c) && len(form.Chosen) > 1 && slices.IsSorted(form.Chosen):
		return nil, badRequest("the options are still in the order in which they were shuffled; move them first. No try was used")
	case (question.Many || question.Type == lesson.Sort) && form.None && len(form.Chosen) > 0:
		return nil, badRequest("pick some options or “None of these”, but not both. No try was used")
	case (question.Many || question.Type == lesson.Sort) && !form.None && len(form.Chosen) == 0:
		return nil, badRequest(`pick at least one option, or “None of these” ("none": true). No try was used`)
	case !question.Typed():
		return pickedTexts(question, form.Chosen)
	case typed == "" || len(typed) > maxTypedBytes:
		return nil, badRequest(`write an answer ("text") of up to %s`, words.Size(maxTypedBytes))
	case question.Type == lesson.Recall && form.Knew != nil:
		return []string{typed, map[bool]string{true: assess.Knew, false: assess.Missed}[*form.Knew]}, nil
	default:
		return []string{typed}, nil
	}
}

func pickedTexts(question lesson.Question, positions []int) ([]string, error) {
	chosen := []string{}
	for i, position := range positions {
		if position < 0 || position >= len(question.Options) || slices.Contains(positions[:i], position) {
			return nil, badRequest("options are numbered 0 to %d, and each counts once", len(question.Options)-1)
		}
		chosen = append(chosen, question.Options[position].Text)
	}
	switch {
	case question.Type == lesson.Order && len(chosen) != len(question.Options):
		return nil, badRequest("put all %d options in order", len(question.Options))
	case question.Type != lesson.Order && question.Type != lesson.Sort && !question.Many && len(chosen) != 1:
		return nil, badRequest("pick one option")
	}
	return chosen, nil
}

func sortedOntoTheModel(c echo.Context, question lesson.Question) ([]string, error) {
	chosen := []string{}
	for i, option := range question.Options {
		switch sim.Seat(c.FormValue(fmt.Sprint("side-", i))) {
		case sim.ModelSeat:
			chosen = append(chosen, option.Text)
		case sim.HarnessSeat:
		default:
			return nil, badRequest("put each of them on one side")
		}
	}
	return chosen, nil
}

func (s *Server) predict(c echo.Context, run *recorder.Recording) error {
	guide := s.guideOf(c, run)
	if guide == nil {
		return errNoQuestion
	}
	question, found := lesson.FindQuestion(guide.Predictions, c.Param("prediction"))
	if !found || question.After.Find(&run.Run) == 0 {
		return errNoQuestion
	}
	if run.Status() == sim.Running {
		return echo.NewHTTPError(http.StatusConflict, "the run has not got that far yet; try again in a moment")
	}
	chosen, err := givenAnswer(c, question)
	if err != nil {
		return err
	}
	ctx, step := c.Request().Context(), question.After.Find(&run.Run)
	if run, err = s.Runner.Own(ctx, run, ownerOf(c)); err != nil {
		return err
	}
	verdict := assess.JudgePrediction(question, &run.Run, chosen)
	answer := class.Answer{Owner: run.Owner, Lesson: guide.Lesson.Slug, Question: question.ID, RunID: run.ID, Chosen: chosen, Correct: verdict.Correct}
	if err := s.class.Save(ctx, answer); err != nil {
		return err
	}
	if err := s.notePlace(c, guide.Lesson, guide.Slug); err != nil {
		return err
	}
	if wantsPage(c) {
		return c.Redirect(http.StatusSeeOther, views.StepPath(s.homeOf(c, run), step))
	}
	return withFragment(c, echo.Map{"id": run.ID, "verdict": verdict}, views.Prediction(run.ID, question, step, verdict, true))
}

// takeAnswer judges and stores a try at any question but a prediction, and answers with the verdict.
func (s *Server) takeAnswer(c echo.Context, asked views.Asked, try class.Answer, backTo string) (err error) {
	ctx := c.Request().Context()
	if try.Chosen, err = givenAnswer(c, asked.Question); err != nil {
		return err
	}
	if asked.Verdict, err = asked.Judge(ctx, s.Runner.Sandbox, try.Chosen); err != nil {
		return err
	}
	try.Owner, try.Question, try.Correct = ownerOf(c), asked.ID, asked.Verdict.Correct
	if err := s.class.Save(ctx, try); err != nil {
		return err
	}
	if wantsPage(c) {
		return c.Redirect(http.StatusSeeOther, backTo+"#"+asked.Anchor)
	}
	return withFragment(c, echo.Map{"verdict": asked.Verdict}, views.Question(asked))
}

// withVerdict shows a question as its latest try left it.
func (s *Server) withVerdict(c echo.Context, asked views.Asked, chosen map[string][]string) (_ views.Asked, err error) {
	if given, tried := chosen[asked.ID]; tried {
		asked.Verdict, err = asked.Judge(c.Request().Context(), s.Runner.Sandbox, given)
	}
	return asked, err
}
