package gateway

import (
	"net/http"
	"regexp"
	"strings"

	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim/wire"
)

// route is what a request's address says.
type route struct {
	dialect wire.Dialect
	known   bool   // it is one of the generation routes
	model   string // these three are Gemini's
	stream  bool
	array   bool
}

var geminiPath = regexp.MustCompile(`^v1(?:beta|alpha)?/models/([^/:]+):(generateContent|streamGenerateContent)$`)

const (
	anthropic = "anthropic"
	chat      = "openai-chat"
	responses = "openai-responses"
	gemini    = "gemini"
)

func dialectNamed(name string) wire.Dialect {
	dialect, _ := wire.DialectNamed(name) // one of the four above
	return dialect
}

// routeOf also guesses the dialect of any other address, so that its error has a shape that the client can read.
func routeOf(request *http.Request, path string) route {
	posted := request.Method == http.MethodPost
	if name := map[string]string{"v1/messages": anthropic, "v1/chat/completions": chat, "v1/responses": responses}[path]; name != "" {
		return route{dialect: dialectNamed(name), known: posted}
	}
	switch parts := geminiPath.FindStringSubmatch(path); {
	case parts != nil:
		stream := parts[2] == "streamGenerateContent"
		return route{dialectNamed(gemini), posted, parts[1], stream, stream && request.URL.Query().Get("alt") != "sse"}
	case request.Header.Get("Anthropic-Version") != "" || strings.Contains(path, "messages"):
		return route{dialect: dialectNamed(anthropic)}
	case request.Header.Get("X-Goog-Api-Key") != "" || strings.Contains(path, "v1beta"):
		return route{dialect: dialectNamed(gemini)}
	default:
		return route{dialect: dialectNamed(chat)}
	}
}

func noSuchRoute(method, path string) *wire.Rejection {
	advice := "It takes only POST /v1/messages, /v1/chat/completions, /v1/responses " +
		"and /v1beta/models/MODEL:generateContent or :streamGenerateContent."
	if path == "chat/completions" || path == "responses" {
		advice = "OpenAI's clients need /v1 at the end of the base URL."
	} else if strings.HasPrefix(path, "v1/v1") {
		advice = "This client adds the version itself, so leave /v1 off the base URL."
	}
	return &wire.Rejection{
		Status: http.StatusNotFound, Code: "unknown_url",
		Message: "This gateway has no " + method + " /" + words.Line(path, 100) + ". " + advice,
	}
}

// keysIn finds the keys that a program sent along. They go nowhere, but its conversation might repeat them.
// A placeholder such as "anything" is left out, since masking it would garble honest text.
func keysIn(request *http.Request) (keys []string) {
	bearer := strings.TrimPrefix(request.Header.Get("Authorization"), "Bearer ")
	sent := []string{bearer, request.Header.Get("X-Api-Key"), request.Header.Get("X-Goog-Api-Key"), request.URL.Query().Get("key")}
	for _, key := range sent {
		if len(key) >= 16 || strings.ContainsAny(key, "0123456789") {
			keys = append(keys, key)
		}
	}
	return keys
}
