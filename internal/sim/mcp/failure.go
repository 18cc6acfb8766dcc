package mcp

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// expired reports whether the server has forgotten the session, and so has not acted on the request.
// The specification asks for 404, and many servers answer 400.
func (h heard) expired(err error) bool {
	aboutSession := h.status == http.StatusBadRequest && strings.Contains(strings.ToLower(err.Error()), "session")
	return h.inSession && (h.status == http.StatusNotFound || aboutSession)
}

// answer words what the server said against a request, to follow its name. It is "" if the server said nothing.
func (h heard) answer(err error) string {
	status := fmt.Sprintf(" (HTTP %d)", h.status)
	switch {
	case h.status == http.StatusUnauthorized:
		return "did not accept our credentials" + status + ". Nothing was run; check its headers in the config file"
	case h.status == http.StatusForbidden:
		return "does not allow this request" + status + ". Nothing was run; check what its credentials may do"
	case h.status == http.StatusTooManyRequests:
		return "has had too many requests" + status + ". Nothing was run; try again later"
	case h.expired(err):
		return "does not keep its sessions" + status + ". Nothing was run"
	case h.status == http.StatusNotFound, h.status == http.StatusMethodNotAllowed:
		return "is not at this address" + status + ". Nothing was run; check its url in the config file"
	case h.status >= 500:
		return "failed" + status + "; the call may have taken effect"
	case h.status >= 400:
		if said, ok := errors.AsType[*jsonrpc.Error](err); ok {
			return "refused the request" + status + ": " + said.Message
		}
		return "refused the request" + status
	case h.status >= 300:
		return "redirects" + status + ". Nothing was run; give the final address as its url"
	case h.refusal != nil:
		return fmt.Sprintf("refused the request: %s (error %d)", h.refusal.Message, h.refusal.Code)
	default:
		return ""
	}
}

// sessionLives reports whether the session is worth keeping after a failure.
func (h heard) sessionLives() bool {
	return h.refusal != nil || h.status == http.StatusTooManyRequests
}
