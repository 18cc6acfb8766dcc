package wire

import (
	"cmp"
	"encoding/json"
)

// Rejection is a request that an API turns down before any model reads it.
type Rejection struct {
	Status  int    // 400 if zero
	Message string // as a client gets it
	Param   string // the field at fault, which OpenAI names
	Code    string
	Why     string // for a person: what the harness did, and what it should do
}

func (r *Rejection) Error() string { return r.Message }

// HTTPStatus is the status that goes with the rejection.
func (r *Rejection) HTTPStatus() int { return cmp.Or(r.Status, 400) }

// Response spells the rejection in a dialect's shape for errors.
func (r *Rejection) Response(dialect Dialect) Response {
	kinds, known := map[int]struct{ anthropic, openAI, gemini string }{
		400: {"invalid_request_error", "invalid_request_error", "INVALID_ARGUMENT"},
		401: {"authentication_error", "invalid_request_error", "UNAUTHENTICATED"},
		403: {"permission_error", "invalid_request_error", "PERMISSION_DENIED"},
		404: {"not_found_error", "invalid_request_error", "NOT_FOUND"},
		413: {"request_too_large", "invalid_request_error", "INVALID_ARGUMENT"},
		429: {"rate_limit_error", "rate_limit_error", "RESOURCE_EXHAUSTED"},
	}[r.HTTPStatus()]
	if !known {
		kinds.anthropic, kinds.openAI, kinds.gemini = "api_error", "server_error", "INTERNAL"
	}
	var body json.RawMessage
	switch dialect.Name() {
	case anthropic{}.Name():
		problem := with(nil, "type", kinds.anthropic, "message", r.Message)
		if r.Code != "" {
			problem = with(problem, "details", with(nil, "error_code", r.Code))
		}
		body = with(nil, "type", "error", "error", problem)
	case gemini{}.Name():
		body = with(nil, "error", with(nil, "code", r.HTTPStatus(), "message", r.Message, "status", kinds.gemini))
	default:
		body = with(nil, "error", with(nil, "message", r.Message, "type", kinds.openAI, "param", orNull(r.Param), "code", orNull(r.Code)))
	}
	return Response{ContentType: "application/json", Body: string(body)}
}

func orNull(text string) any {
	if text == "" {
		return nil
	}
	return text
}
