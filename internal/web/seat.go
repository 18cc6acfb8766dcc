package web

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/platform/input"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/recorder"
	"roundtrip/internal/sim"
	"roundtrip/internal/stage"
	"roundtrip/views"
)

// input answers whatever a waiting run asks.
func (s *Server) input(c echo.Context, run *recorder.Recording) error {
	var form struct {
		At int `json:"at"`
		sim.Input
	}
	var err error
	if isJSON(c) {
		err = bind(c, &form)
	} else {
		form.At, form.Input, err = inputOfForm(c, run)
	}
	if err == nil && form.At == 0 {
		err = badRequest(`give "at", the step that asked`)
	}
	if err == nil {
		err = s.Runner.Answer(c.Request().Context(), run, form.At, form.Input)
	}
	if err != nil {
		return err
	}
	return s.acted(c, run)
}

func inputOfForm(c echo.Context, run *recorder.Recording) (at int, move sim.Input, err error) {
	typed, err := bindTexts(c)
	at, _ = strconv.Atoi(typed["at"])
	move.Ruling = typed["ruling"]
	// A textarea changes line endings, which must not count as a change of the result.
	outcome := run.Last().Text
	if content, given := typed["content"]; given && (input.Tidy(content) != input.Tidy(outcome) || (typed["is_error"] == "true") != strings.HasPrefix(outcome, "Error: ")) {
		move.Content, move.IsError = new(input.Tidy(content)), new(typed["is_error"] == "true")
	}
	forms := stage.CallForms(&run.Run)
	switch position, notATool := strconv.Atoi(typed["reply"]); {
	case typed["reply"] == "answer":
		move.Say = input.Tidy(typed["say"])
	case typed["reply"] == "raw":
		move.Call = []sim.ScriptedCall{{Name: strings.TrimSpace(typed["name"]), Arguments: jsontext.Encode(input.Tidy(typed["arguments"]))}}
	case notATool == nil && position >= 0 && position < len(forms):
		move.Call = []sim.ScriptedCall{{Name: forms[position].Tool, Arguments: forms[position].Arguments(func(name string) string { return typed[name] })}}
	}
	return at, move, err
}

// submitSeat takes the form of the model's seat. A page that is out of date just shows the run as it now stands.
func (s *Server) submitSeat(c echo.Context, run *recorder.Recording) error {
	at, move, err := inputOfForm(c, run)
	if err == nil {
		err = s.Runner.Answer(c.Request().Context(), run, at, move)
	}
	if err == nil || errors.Is(err, sim.ErrNotWaiting) {
		return c.Redirect(http.StatusSeeOther, "/runs/"+run.ID)
	}
	edits := views.Edits{Problems: input.Problems{}}
	if edits.Typed, _ = bindTexts(c); noteProblem(edits.Problems, err, "say") != nil {
		return err
	}
	return s.seatPage(c, run, edits)
}

func (s *Server) seatPage(c echo.Context, run *recorder.Recording, edits views.Edits) error {
	view, err := s.stageAt(c, run, len(run.Steps), 0)
	if err != nil {
		return err
	}
	return page(c, http.StatusOK, views.Seat(s.site(c), run.Name, view, stage.CallForms(&run.Run), edits))
}

var errSettled = errors.New("settled")

// settle waits a little for a run to end or to need someone, so that a page can show that and not a moment in between.
func (s *Server) settle(c echo.Context, run *recorder.Recording, patience time.Duration) {
	ctx, cancel := context.WithTimeout(c.Request().Context(), patience)
	defer cancel()
	_ = s.Recorder.Follow(ctx, run, ownerOf(c), func() error { // however the wait ends, the page shows what there is
		if run.Status() != sim.Running {
			return errSettled
		}
		return nil
	})
}
