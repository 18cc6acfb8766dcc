package gateway

import (
	"io"
	"net/http"

	"roundtrip/internal/sim/wire"
)

// Refuse answers a request in its own dialect, without taking it in. Asking again would not help, and SDKs are told so.
func Refuse(w http.ResponseWriter, request *http.Request, path string, rejection *wire.Rejection) {
	response := rejection.Response(routeOf(request, path).dialect)
	w.Header().Set("Content-Type", response.ContentType)
	w.Header().Set("X-Should-Retry", "false")
	w.WriteHeader(rejection.HTTPStatus())
	_, _ = io.WriteString(w, response.Body) // the program may have gone
}
