package wire

import (
	"encoding/json"
	"slices"

	"roundtrip/internal/platform/jsontext"
)

// WebSearch is the provider-run tool that all four dialects can ask for. A request only names it, so it has no schema.
const WebSearch = "web_search"

// ProviderRuns reports whether the tool is the provider's own.
func (t Tool) ProviderRuns() bool { return t.Schema == nil }

// ownTools gives the tools that the harness defines, and whether the provider's search is asked for too.
func (r Request) ownTools() (tools []Tool, search bool) {
	tools = slices.DeleteFunc(slices.Clone(r.Tools), func(tool Tool) bool { return tool.ProviderRuns() && tool.Name == WebSearch })
	for i := range tools {
		tools[i] = tools[i].Legal()
	}
	return tools, len(tools) < len(r.Tools)
}

// Page is something that a search found.
type Page struct {
	Title string `json:"title"`
	URL   string `json:"url"`
}

// SearchParts is how a reply reports a search that the provider ran. Only Anthropic's lists the pages beside the call.
func SearchParts(dialect Dialect, id, query string, found []Page) []Part {
	input := jsontext.With(nil, "query", jsontext.Encode(query))
	call := Part{Kind: CallPart, Call: &Call{ID: id, Name: WebSearch, Arguments: string(input), Server: true}}
	switch dialect.Name() {
	case anthropic{}.Name():
		type result struct {
			Type string `json:"type"`
			Page
		}
		results := []result{}
		for _, page := range found {
			results = append(results, result{"web_search_result", page})
		}
		call.Echo = jsontext.Encode(anthropicBlock{Type: "server_tool_use", ID: id, Name: WebSearch, Input: input})
		return []Part{
			call,
			{
				Kind: OpaquePart,
				Echo: jsontext.Encode(anthropicBlock{Type: "web_search_tool_result", ToolUseID: id, Content: jsontext.Encode(results)}),
			},
		}
	case openAIResponses{}.Name():
		item := jsontext.With(jsontext.Encode(responsesItem{Type: "web_search_call", ID: id}), "status", jsontext.Encode("completed"))
		call.Echo = jsontext.With(item, "action", jsontext.With(json.RawMessage(`{"type":"search"}`), "query", jsontext.Encode(query)))
	}
	return []Part{call}
}

func (m Message) serverCalls() []Part {
	return slices.DeleteFunc(m.Of(CallPart), func(part Part) bool { return !part.Call.Server })
}
