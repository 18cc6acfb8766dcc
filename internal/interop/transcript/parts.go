package transcript

import (
	"cmp"
	"encoding/json"
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim/wire"
)

// This file holds what every format is read into.

const mediaWords = "[image or file, not shown]"

func textPart(text string) wire.Part     { return wire.Part{Kind: wire.TextPart, Text: text} }
func thinkingPart(text string) wire.Part { return wire.Part{Kind: wire.ThinkingPart, Text: text} }

func callPart(id, name, arguments string, byProvider bool) wire.Part {
	if json.Valid([]byte(arguments)) && strings.Contains(arguments, "\n") { // the file's indentation is not the model's
		arguments = string(jsontext.Encode(json.RawMessage(arguments)))
	}
	return wire.Part{Kind: wire.CallPart, Call: &wire.Call{ID: id, Name: name, Arguments: cmp.Or(arguments, "{}"), Server: byProvider}}
}

func resultPart(callID, tool, text string, failed bool) wire.Part {
	return wire.Part{Kind: wire.ResultPart, CallID: callID, Tool: tool, Text: text, IsError: failed}
}

// providerPart is what came of a call that the provider ran.
func providerPart(value json.RawMessage) wire.Part {
	return wire.Part{Kind: wire.OpaquePart, Echo: jsontext.Encode(value)}
}

// valueText gives a string's own text, and any other value as compact JSON.
func valueText(value json.RawMessage) string {
	return jsontext.Plain(jsontext.Encode(value))
}

// sideOf gives the API's role for each of the names that programs use, or "" for one that is not known.
func sideOf(role string) string {
	switch strings.ToLower(strings.TrimSpace(role)) {
	case "system", "developer":
		return "system"
	case "user", "human":
		return "user"
	case "assistant", "model", "ai":
		return "assistant"
	case "tool", "function":
		return "tool"
	default:
		return ""
	}
}

func hasCommonRole(message object) bool {
	role := message.text("role")
	return role == "system" || role == "user" || role == "assistant"
}

// addParts adds one message's parts to a request. A result is the program's, whichever message holds it.
func addParts(request *wire.Request, role string, parts []wire.Part) {
	for _, part := range parts {
		switch side := sideOf(role); {
		case part.Kind == wire.TextPart && part.Text == "":
		case side == "system":
			request.System += part.Text
		case side == "assistant" && part.Kind != wire.ResultPart:
			request.Add(wire.Assistant, part)
		case part.Kind != wire.OpaquePart:
			request.Add(wire.User, part)
		}
	}
}

// finishOf reads why a model stopped, in the words of any vendor or tracer.
func finishOf(reason string) wire.Finish {
	switch strings.ReplaceAll(strings.ToLower(reason), "-", "_") {
	case "length", "max_tokens", "max_output_tokens", "model_context_window_exceeded":
		return wire.Truncated
	case "content_filter", "content_filtered", "guardrail_intervened", "refusal", "safety":
		return wire.Refused
	case "pause_turn":
		return wire.Paused
	default:
		return wire.Finished
	}
}

func textMessage(role, text string) json.RawMessage {
	return jsontext.With(jsontext.With(nil, "role", jsontext.Encode(role)), "content", jsontext.Encode(text))
}

func asChat(request wire.Request) string {
	dialect, _ := wire.DialectNamed(chat) // the name is ours
	return dialect.EncodeRequest(request)
}
