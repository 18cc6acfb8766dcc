package wire

import (
	"encoding/json"
	"fmt"
	"strings"

	"roundtrip/internal/platform/jsontext"
)

func servedCompletion(body json.RawMessage, how Serving) json.RawMessage {
	return with(body, "id", "chatcmpl-"+how.ID, "created", how.Time, "usage",
		with(nil, "prompt_tokens", 0, "completion_tokens", 0, "total_tokens", 0))
}

func streamCompletion(stream *strings.Builder, whole json.RawMessage, how Serving) {
	chunk := with(whole, "object", "chat.completion.chunk", "choices", []any{})
	send := func(finish any, delta ...any) {
		choice := with(nil, "index", 0, "delta", with(json.RawMessage("{}"), delta...), "finish_reason", finish)
		writeEvent(stream, "", with(chunk, "choices", []any{choice}, "usage", nil))
	}
	message := jsontext.At(whole, "choices", "0", "message")
	send(nil, "role", Assistant, "content", nil)
	if executed := jsontext.At(message, "executed_tools"); executed != nil {
		send(nil, "executed_tools", executed)
	}
	for _, field := range []string{"reasoning_content", "content"} {
		for _, piece := range fragments(textAt(message, field)) {
			send(nil, field, piece)
		}
	}
	for index, call := range jsontext.Items(jsontext.At(message, "tool_calls")) {
		send(nil, "tool_calls", []any{with(call, "index", index, "function", with(jsontext.At(call, "function"), "arguments", ""))})
		for _, piece := range fragments(textAt(call, "function", "arguments")) {
			send(nil, "tool_calls", []any{with(nil, "index", index, "function", with(nil, "arguments", piece))})
		}
	}
	send(textAt(whole, "choices", "0", "finish_reason"))
	if string(jsontext.At(json.RawMessage(how.Request), "stream_options", "include_usage")) == "true" {
		writeEvent(stream, "", chunk)
	}
	stream.WriteString("data: " + chatDone + "\n\n")
}

func servedResponse(body json.RawMessage, how Serving) json.RawMessage {
	items := jsontext.Items(jsontext.At(body, "output"))
	for i, item := range items {
		id := fmt.Sprintf("_%s%d", how.ID, i)
		switch textAt(item, "type") {
		case "function_call":
			items[i] = with(item, "id", "fc"+id, "status", "completed")
		case "reasoning":
			items[i] = with(item, "id", "rs"+id)
		case "message":
			text := with(jsontext.At(item, "content", "0"), "annotations", []any{}, "logprobs", []any{})
			items[i] = with(item, "id", "msg"+id, "status", "completed", "content", []any{text})
		}
	}
	usage := with(jsontext.Encode(Usage{}), "total_tokens", 0,
		"input_tokens_details", with(nil, "cached_tokens", 0, "cache_write_tokens", 0), "output_tokens_details",
		with(nil, "reasoning_tokens", 0))
	return with(body, "id", "resp_"+how.ID, "created_at", how.Time, "output", items, "error", nil, "incomplete_details", nil,
		"previous_response_id", jsontext.At(json.RawMessage(how.Request), "previous_response_id"),
		"parallel_tool_calls", true, "tool_choice", "auto", "tools", []any{}, "usage", usage)
}

func streamResponse(stream *strings.Builder, whole json.RawMessage, _ Serving) {
	sent := 0
	send := func(kind string, fields ...any) {
		writeEvent(stream, "response."+kind, with(with(nil, "type", "response."+kind, "sequence_number", sent), fields...))
		sent++
	}
	begun := with(whole, "status", "in_progress", "output", []any{}, "usage", nil)
	send("created", "response", begun)
	send("in_progress", "response", begun)
	for index, item := range jsontext.Items(jsontext.At(whole, "output")) {
		ofItem := func(kind string, fields ...any) {
			send(kind, append([]any{"item_id", textAt(item, "id"), "output_index", index}, fields...)...)
		}
		switch textAt(item, "type") {
		case "function_call":
			send("output_item.added", "output_index", index, "item", with(item, "arguments", "", "status", "in_progress"))
			for _, piece := range fragments(textAt(item, "arguments")) {
				ofItem("function_call_arguments.delta", "delta", piece)
			}
			ofItem("function_call_arguments.done", "name", textAt(item, "name"), "arguments", textAt(item, "arguments"))
		case "message":
			part := jsontext.At(item, "content", "0")
			send("output_item.added", "output_index", index, "item", with(item, "content", []any{}, "status", "in_progress"))
			ofItem("content_part.added", "content_index", 0, "part", with(part, "text", ""))
			for _, piece := range fragments(textAt(part, "text")) {
				ofItem("output_text.delta", "content_index", 0, "delta", piece, "logprobs", []any{})
			}
			ofItem("output_text.done", "content_index", 0, "text", textAt(part, "text"), "logprobs", []any{})
			ofItem("content_part.done", "content_index", 0, "part", part)
		default:
			send("output_item.added", "output_index", index, "item", item)
		}
		send("output_item.done", "output_index", index, "item", item)
	}
	send("completed", "response", whole)
}
