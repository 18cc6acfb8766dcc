package runs

import (
	"errors"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/platform/input"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/recorder"
	"roundtrip/internal/sim"
	"roundtrip/internal/stage"
	"roundtrip/internal/web"
	runview "roundtrip/views/runs"
	"roundtrip/views/ui"
)

// input answers whatever a waiting run asks.
func (h Runs) input(c echo.Context, run *recorder.Recording) error {
	var form struct {
		At int `json:"at"`
		sim.Input
	}
	var err error
	if web.IsJSON(c) {
		err = web.Bind(c, &form)
	} else {
		form.At, form.Input, err = inputOfForm(c, run)
	}
	if err == nil && form.At == 0 {
		err = refuse.Invalid(`give "at", the step that asked`)
	}
	if err == nil {
		err = h.Runner.Answer(web.Context(c), web.Asker(c), run, form.At, form.Input)
	}
	if err != nil {
		return err
	}
	return acted(c, run)
}

func inputOfForm(c echo.Context, run *recorder.Recording) (at int, move sim.Input, err error) {
	typed, err := web.BindTexts(c)
	at, _ = strconv.Atoi(typed["at"])
	move.Ruling = typed["ruling"]
	// A textarea changes line endings, which must not count as a change of the result.
	outcome := run.Last().Text
	content, given := typed["content"]
	isError := typed["is_error"] == "true"
	if given && (input.Tidy(content) != input.Tidy(outcome) || isError != strings.HasPrefix(outcome, "Error: ")) {
		move.Content, move.IsError = new(input.Tidy(content)), &isError
	}
	forms := stage.CallForms(&run.Run)
	switch position, notATool := strconv.Atoi(typed["reply"]); {
	case typed["reply"] == "answer":
		move.Say = input.Tidy(typed["say"])
	case typed["reply"] == "raw":
		move.Call = []sim.ScriptedCall{{Name: strings.TrimSpace(typed["name"]), Arguments: jsontext.Encode(input.Tidy(typed["arguments"]))}}
	case notATool == nil && position >= 0 && position < len(forms):
		arguments := forms[position].Arguments(func(name string) string { return typed[name] })
		move.Call = []sim.ScriptedCall{{Name: forms[position].Tool, Arguments: arguments}}
	}
	return at, move, err
}

// submitSeat takes the form of the model's seat. A page that is out of date just shows the run as it now stands.
func (h Runs) submitSeat(c echo.Context, run *recorder.Recording) error {
	at, move, err := inputOfForm(c, run)
	if err == nil {
		err = h.Runner.Answer(web.Context(c), web.Asker(c), run, at, move)
	}
	if err == nil || errors.Is(err, sim.ErrNotWaiting) {
		return web.Redirect(c, "/runs/"+run.ID)
	}
	edits := ui.Edits{Problems: input.Problems{}}
	if edits.Typed, _ = web.BindTexts(c); web.NoteProblem(edits.Problems, err, "say") != nil {
		return err
	}
	return h.seatPage(c, run, edits)
}

func (h Runs) seatPage(c echo.Context, run *recorder.Recording, edits ui.Edits) error {
	view, err := h.Stages.At(c, run, len(run.Steps), 0)
	if err != nil {
		return err
	}
	return web.Show(c, runview.Seat(web.Site(c), run.Name, view, stage.CallForms(&run.Run), edits))
}
