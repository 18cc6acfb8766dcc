package wire

import (
	"strings"

	"roundtrip/internal/platform/jsontext"
)

// Gemini may hand over a long reply in several responses. Each but the last ends with a token,
// and the same request with that token gets the next.

// Continuation gives the request that fetches the rest of a reply, or "" if there is no more to fetch.
func Continuation(dialect Dialect, request string, sofar Response) string {
	if !strings.Contains(sofar.Body, `"CONTINUATION"`) {
		return ""
	}
	reply, err := DecodeResponse(dialect, sofar)
	if err != nil || reply.ResumeToken == "" {
		return ""
	}
	return string(with([]byte(request), "continuationToken", reply.ResumeToken))
}

// Then joins the next response of the same reply to this one: as one stream, or as one list of chunks.
func (r Response) Then(next Response) Response {
	switch {
	case r.Body == "":
		return next
	case r.Streamed():
		r.Body += "\n\n" + next.Body
	case jsontext.IsObject([]byte(next.Body)):
		r.Body = "[" + strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(r.Body), "["), "]") + "," + next.Body + "]"
	}
	return r
}
