package web

import (
	"bufio"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"slices"
	"time"

	"github.com/labstack/echo/v4"
)

// A server-wide timeout would cut off streams and slow downloads, so these bound only a lack of progress.
const (
	stallPatience = 15 * time.Second
	bodyPatience  = 10 * time.Minute // for a whole body, however steadily it trickles
	writePiece    = 32 << 10
)

var errStalled = echo.NewHTTPError(http.StatusRequestTimeout,
	"the request's body stopped arriving for 15 seconds, or took over 10 minutes; send it again")

// dropStalled ends a request whose client has stopped sending its body or reading the answer.
func dropStalled(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		connection := http.NewResponseController(w)
		if request.ContentLength != 0 {
			body := &timedBody{ReadCloser: request.Body, connection: connection, latest: time.Now().Add(bodyPatience)}
			body.allowTime() // net/http reads what the handler leaves of a body
			request = new(*request)
			request.Body = body
		}
		writer := &timedWriter{ResponseWriter: w, connection: connection}
		defer writer.allowTime() // and writes what is left in its buffer
		next.ServeHTTP(writer, request)
	})
}

type timedBody struct {
	io.ReadCloser
	connection *http.ResponseController
	latest     time.Time
	ended      error
}

func (b *timedBody) allowTime() {
	_ = b.connection.SetReadDeadline(time.Now().Add(min(stallPatience, time.Until(b.latest))))
}

// Read sets no deadline after the body's end, where it would cancel the request.
func (b *timedBody) Read(buffer []byte) (n int, _ error) {
	if b.ended == nil {
		b.allowTime()
		if n, b.ended = b.ReadCloser.Read(buffer); errors.Is(b.ended, os.ErrDeadlineExceeded) {
			b.ended = errStalled
		}
	}
	return n, b.ended
}

type timedWriter struct {
	http.ResponseWriter
	connection *http.ResponseController
	hijacked   bool // a socket sets its own deadlines
}

func (w *timedWriter) allowTime() {
	if !w.hijacked {
		_ = w.connection.SetWriteDeadline(time.Now().Add(stallPatience))
	}
}

func (w *timedWriter) Write(data []byte) (written int, _ error) {
	for piece := range slices.Chunk(data, writePiece) {
		w.allowTime()
		n, err := w.ResponseWriter.Write(piece)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}

func (w *timedWriter) FlushError() error {
	w.allowTime()
	return w.connection.Flush()
}

func (w *timedWriter) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	w.hijacked = true
	return w.connection.Hijack()
}

func (w *timedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
