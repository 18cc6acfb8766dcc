package stage

import (
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
)

// Comparison is one request or response in every dialect.
type Comparison struct {
	Turn     int
	Response bool
	Columns  []Column
}

// Column is one dialect's spelling.
type Column struct {
	Title string
	Real  bool // these are the run's own bytes, and not a translation
	Bytes []Span
}

// Compare spells the latest request in every dialect, or its response at a step that is part of that.
func Compare(run *sim.Run, seq int) Comparison {
	sofar := run.Through(seq)
	run = run.AsAt(seq)
	var request, response sim.Step
	for _, step := range sofar.Steps {
		if step.Kind == sim.SchemaSent {
			request, response = step, sim.Step{}
		} else if step.Reply != nil {
			response = step
		}
	}
	comparison := Comparison{Turn: sofar.Turns(), Response: response.Reply != nil && sofar.Last().Kind != sim.Task}
	if request.Seq == 0 {
		return comparison
	}
	conversation := run.Through(request.Seq).Conversation()
	if run.Setup.Outside { // only the bytes say what another program sent
		conversation, _ = decode(run.Setup, run.RequestAt(seq))
	}
	conversation = portable(conversation)
	for _, dialect := range wire.Dialects() {
		column := Column{Title: dialect.Title(), Real: dialect.Name() == run.Setup.Dialect}
		var body string
		switch {
		case column.Real && comparison.Response && response.Response != "":
			body = response.Response
		case column.Real && !comparison.Response:
			body, column.Real = run.RequestAt(seq), !request.Rebuilt
		case comparison.Response:
			column.Real = false

			body = wire.EncodeResponse(dialect, wire.Request{Model: conversation.Model}, wire.Reply{Message: response.Reply.Portable()}).Body

		default:
			body = dialect.EncodeRequest(conversation)
		}
		column.Bytes = painter(run.Scenario.Secrets).json(shown(jsontext.Indent(body), maxWireBytes))
		comparison.Columns = append(comparison.Columns, column)
	}
	return comparison
}

func portable(request wire.Request) wire.Request {
	for i, message := range request.Messages {
		request.Messages[i] = message.Portable()
	}
	return request
}
