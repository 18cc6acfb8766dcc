package gateway

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/recorder"
	"roundtrip/internal/sim/wire"
)

const (
	unreadable = "unreadable_request"
	noPrevious = "previous_response_not_found"
)

// read decodes the request, with all the history that it stands for, and finds its fault if it has one.
func (e *exchange) read(ctx context.Context) (err error) {
	e.fault = wire.CheckShape(e.dialect, e.body)
	if e.request, err = e.dialect.DecodeRequest(e.body); err != nil {
		e.fault = cmp.Or(e.fault, &wire.Rejection{Message: "The request is not in the " + e.dialect.Title() + " format" + wrongField(err) + "."})
		e.fault.Code = unreadable
		return nil
	}
	e.request.Model, e.request.Stream = cmp.Or(e.model, e.request.Model), e.request.Stream || e.stream
	history, err := e.history(ctx)
	if errors.Is(err, sql.ErrNoRows) {
		e.fault = &wire.Rejection{
			Param: "previous_response_id", Code: noPrevious, Message: "Previous response with id '" + words.Line(e.previousID(), 100) + "' not found.",
			Why: "The request continues from a response that this gateway does not have. It must be the id of a reply that came through here, to a request without store: false.",
		}
		return nil
	}
	e.request.Messages = append(history, e.request.Messages...)
	e.fault = cmp.Or(e.fault, wire.CheckPairs(e.dialect, e.request))
	return err
}

func wrongField(err error) string {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return ": " + wrong.Field + " cannot be a JSON " + wrong.Value
	}
	return ""
}

func (e *exchange) previousID() string { return e.previousIn(e.body) }

func (e *exchange) previousIn(body string) string {
	if e.dialect.Name() != responses {
		return ""
	}
	if id := jsontext.At([]byte(body), "previous_response_id"); !jsontext.IsNull(id) {
		return jsontext.Plain(id)
	}
	return ""
}

// history follows previous_response_id back through the recorded runs, as the provider would through its own store.
func (e *exchange) history(ctx context.Context) (messages []wire.Message, err error) {
	var run *recorder.Recording
	seen := map[string]bool{} // a provider might use an id twice
	for id := e.previousID(); id != "" && !seen[id]; {
		var runID string
		var seq int
		seen[id] = true
		err = e.DB.Reader.QueryRowContext(ctx, `SELECT run_id, seq FROM gateway_responses JOIN gateway_runs USING (run_id)
			WHERE id = ? AND gateway_id = ? ORDER BY gateway_responses.rowid DESC LIMIT 1`, id, e.gate.ID).Scan(&runID, &seq)
		if err == nil && (run == nil || run.ID != runID) {
			run, err = e.Recorder.Read(ctx, runID, e.gate.Owner)
		}
		if err != nil {
			return nil, err
		}
		body := run.RequestAt(seq)
		earlier, _ := e.dialect.DecodeRequest(body) // it was read when it came
		messages = slices.Concat(earlier.Messages, []wire.Message{run.Steps[seq].Reply.Message}, messages)
		e.follows, id = cmp.Or(e.follows, runID), e.previousIn(body)
	}
	return messages, nil
}

// keepResponse lets later requests name the reply to the request at a step.
func (e *exchange) keepResponse(ctx context.Context, response wire.Response, seq int) error {
	if e.dialect.Name() != responses || (e.gate.Real == nil && string(jsontext.At([]byte(e.body), "store")) == "false") {
		return nil
	}
	return e.DB.Exec(ctx, `INSERT INTO gateway_responses (id, run_id, seq) SELECT ?, run_id, ? FROM gateway_runs WHERE run_id = ?`, wire.ResponseID(response), seq, e.run.ID)
}
