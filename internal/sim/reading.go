package sim

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim/wire"
)

// reading is what can be quoted: for a scripted model, what it makes of a request.
type reading struct {
	body             string
	turn             int
	task             string
	tools            []string
	providerSearches bool
	results          []named
	calls            []named
	answers          []named
	match            json.RawMessage // the groups of a condition's pattern
	arguments        json.RawMessage // of the call that starts a nested run
}

// named is a text that can be found by its position or by its tool.
type named struct {
	text, tool string
	failed     bool
	turn       int // the first request that held it
}

func readRequest(body string, request wire.Request) reading {
	read := reading{body: body, turn: 1}
	for _, tool := range request.Tools {
		read.tools, read.providerSearches = append(read.tools, tool.Name), read.providerSearches || tool.ProviderRuns()
	}
	toolOf := map[string]string{}
	for _, message := range request.Messages {
		if message.Role == wire.Assistant {
			read.turn++
		}
		for _, part := range message.Parts {
			switch {
			case part.Kind == wire.CallPart:
				toolOf[part.Call.ID] = part.Call.Name
				read.calls = append(read.calls, named{text: part.Call.Arguments, tool: part.Call.Name})
			case part.Kind == wire.ResultPart:
				read.results = append(read.results, named{part.Text, cmp.Or(part.Tool, toolOf[part.CallID]), part.IsError, read.turn})
			case message.Role == wire.User:
				read.task = part.Text
			}
		}
	}
	return read
}

// reading gives what a workflow's code can quote. Unlike a model, it has the whole run.
func (r *Run) reading() reading {
	read := reading{task: r.Steps[0].Text}
	for _, step := range r.Steps {
		switch step.Kind {
		case Result:
			read.results = append(read.results, named{text: *step.Content, tool: wire.LegalName(step.Tool)})
		case Answer, Finished:
			read.answers = append(read.answers, named{text: step.Text})
		}
	}
	return read
}

// find resolves a quotation's path. A plural takes a tool or a position first, and a singular means the latest.
func (r reading) find(path []string) json.RawMessage {
	switch rest := path[1:]; path[0] {
	case "task":
		return jsontext.At(jsontext.Encode(r.task), rest...)
	case "match":
		return jsontext.At(r.match, rest...)
	case "args":
		return jsontext.At(r.arguments, rest...)
	case "result":
		return latest(r.results, rest)
	case "answer":
		return latest(r.answers, rest)
	default:
		all := map[string][]named{"results": r.results, "calls": r.calls, "answers": r.answers}[path[0]]
		if len(rest) == 0 {
			return latest(all, nil)
		}
		return latest(those(all, rest[0]), rest[1:])
	}
}

func those(all []named, toolOrPosition string) []named {
	position, err := strconv.Atoi(toolOrPosition)
	if err != nil {
		return slices.DeleteFunc(slices.Clone(all), func(one named) bool { return one.tool != wire.LegalName(toolOrPosition) })
	}
	if position < 0 || position >= len(all) {
		return nil
	}
	return all[position : position+1]
}

func latest(all []named, fields []string) json.RawMessage {
	if len(all) == 0 {
		return nil
	}
	if text := all[len(all)-1].text; !json.Valid([]byte(text)) {
		return jsontext.At(jsontext.Encode(text), fields...)
	}
	return jsontext.At(json.RawMessage(all[len(all)-1].text), fields...)
}
