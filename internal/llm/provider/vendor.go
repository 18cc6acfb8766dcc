package provider

import (
	"net/url"
	"strings"

	"roundtrip/internal/sim/wire"
)

// Vendor is how a dialect is reached. Base URLs split from paths as in each vendor's Python SDK.
type Vendor struct {
	BaseURL      string
	KeyVariables []string

	name           string
	replyPath      string // MODEL stands for the model's id
	streamPath     string
	modelsPath     string
	keyHeader      string
	keyPrefix      string
	headers        map[string]string
	sealsReasoning bool // so that only the account that got it can send it back
}

// VendorOf gives the vendor whose API a dialect is.
func VendorOf(dialect wire.Dialect) Vendor {
	openAI := func(path string) Vendor {
		return Vendor{
			name: "openai", BaseURL: "https://api.openai.com/v1", KeyVariables: []string{"OPENAI_API_KEY"},
			replyPath: path, streamPath: path, modelsPath: "models",
			keyHeader: "Authorization", keyPrefix: "Bearer ", sealsReasoning: path == "responses",
		}
	}
	return map[string]Vendor{
		"anthropic": {
			name: "anthropic", BaseURL: "https://api.anthropic.com", KeyVariables: []string{"ANTHROPIC_API_KEY"},
			replyPath: "v1/messages", streamPath: "v1/messages", modelsPath: "v1/models?limit=1000",
			keyHeader: "X-Api-Key", headers: map[string]string{"Anthropic-Version": "2023-06-01"},
		},
		"openai-chat":      openAI("chat/completions"),
		"openai-responses": openAI("responses"),
		"gemini": {
			name: "gemini", BaseURL: "https://generativelanguage.googleapis.com",
			KeyVariables: []string{"GOOGLE_API_KEY", "GEMINI_API_KEY"},
			replyPath:    "v1beta/models/MODEL:generateContent", streamPath: "v1beta/models/MODEL:streamGenerateContent?alt=sse",
			modelsPath: "v1beta/models?pageSize=1000",
			keyHeader:  "X-Goog-Api-Key",
		},
	}[dialect.Name()]
}

func (v Vendor) pathFor(stream bool) string {
	if stream {
		return v.streamPath
	}
	return v.replyPath
}

// address joins a path to a base. The model's id is escaped, since a visitor may have typed it.
func address(base *url.URL, path, model string) string {
	path, query, _ := strings.Cut(path, "?")
	joined := base.JoinPath(strings.Replace(path, "MODEL", url.PathEscape(strings.TrimPrefix(model, "models/")), 1))
	joined.RawQuery = strings.Trim(base.RawQuery+"&"+query, "&")
	return joined.String()
}
