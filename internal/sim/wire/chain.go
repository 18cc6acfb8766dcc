package wire

import (
	"encoding/json"
	"slices"
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/words"
)

// A chained request holds only what is new. It names an earlier reply, and the provider adds the conversation up to there.
// OpenAI's Responses API does that with previous_response_id, and Anthropic's with a thread.

// PreviousID is the id of the reply that a request continues from, or "" if the request is whole.
func PreviousID(request string) string {
	if !strings.Contains(request, `"previous_`) { // most requests are whole, and long
		return ""
	}
	return textAt([]byte(request), "previous_response_id") + textAt([]byte(request), "thread", "previous_message_id")
}

// Chains reports whether a dialect has chained requests.
func Chains(dialect Dialect) bool {
	return dialect.Name() == anthropic{}.Name() || dialect.Name() == openAIResponses{}.Name()
}

// Keeps reports whether a provider keeps its reply to a request, so that a later one can name it.
func Keeps(dialect Dialect, request string) bool {
	if dialect.Name() == (anthropic{}).Name() {
		return strings.Contains(request, `"thread"`) && jsontext.IsObject(jsontext.At([]byte(request), "thread"))
	}
	return Chains(dialect) && string(jsontext.At([]byte(request), "store")) != "false"
}

// ResponseID finds the id of a reply, plain or streamed.
func ResponseID(response Response) string {
	for _, e := range readEvents(response.Body) {
		if id := textAt([]byte(e.data), "response", "id") + textAt([]byte(e.data), "message", "id"); id != "" {
			return id
		}
	}
	return textAt(json.RawMessage(response.Body), "id")
}

// Link is one request of a chain, and the reply that it got.
type Link struct {
	Request Request
	Reply   Message
}

// Unchain gives a chained request as the model gets it. The links come oldest first.
// A thread also keeps its system prompt and tools, where the Responses API wants them again each time.
func Unchain(dialect Dialect, links []Link, latest Request) Request {
	if len(links) == 0 {
		return latest
	}
	var kept Request
	var prompts []string
	for i, link := range append(slices.Clip(links), Link{Request: latest}) {
		if kept.Messages = append(kept.Messages, link.Request.Messages...); i < len(links) {
			kept.Messages = append(kept.Messages, link.Reply)
		}
		prompts = append(prompts, link.Request.System)
		if dialect.Name() == (anthropic{}).Name() {
			kept.Tools = append(without(kept.Tools, link.Request.Withdrawn), link.Request.Tools...)
		}
	}
	if latest.Messages = kept.Messages; dialect.Name() == (anthropic{}).Name() {
		kept.instruct(prompts)
		latest.System, latest.Tools = kept.System, kept.Tools
	}
	return latest
}

// without deletes the named tools from a list.
func without(tools []Tool, names []string) []Tool {
	if len(names) == 0 {
		return tools
	}
	named := map[string]bool{}
	for _, name := range names {
		named[name] = true
	}
	return slices.DeleteFunc(tools, func(tool Tool) bool { return named[tool.Name] })
}

// NoPrevious is a vendor's answer to a request that names a reply which it does not have.
// On this code, Anthropic's SDK sends the whole conversation again.
func NoPrevious(dialect Dialect, id string) *Rejection {
	const why = "The request continues from a reply that this gateway does not have. It must name one that came through here, "
	if id = words.Line(id, 100); dialect.Name() == (anthropic{}).Name() {
		return &Rejection{
			Status: 404, Code: "thread_not_found", Message: "No thread was found for previous_message_id '" + id + "'.",
			Why: why + "to a request with a thread.",
		}
	}
	return &Rejection{
		Param: "previous_response_id", Code: "previous_response_not_found", Message: "Previous response with id '" + id + "' not found.",
		Why: why + "to a request without store: false.",
	}
}
