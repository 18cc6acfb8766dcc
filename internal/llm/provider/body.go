package provider

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim/wire"
)

const (
	maxResponseBytes = 32_000_000
	draftInterval    = 60 * time.Millisecond
)

var errTooLarge = fmt.Errorf("it is larger than %s", words.Size(maxResponseBytes))

// read takes in a body, and shows what has arrived whenever that has grown and a moment has passed.
func (c *Client) read(answer *http.Response, heard func([]byte), sofar func(wire.Response)) (wire.Response, error) {
	var body strings.Builder
	response := func() wire.Response {
		return wire.Response{ContentType: answer.Header.Get("Content-Type"), Body: c.Mask(strings.ToValidUTF8(body.String(), "\uFFFD"))}
	}
	chunks, ended := readChunks(answer.Body)
	var due <-chan time.Time
	for {
		select {
		case chunk := <-chunks:
			heard(chunk)
			if body.Write(chunk); due == nil && sofar != nil {
				// Each draft is decoded from the start, so long ones come less often.
				due = time.After(draftInterval + time.Duration(body.Len())*time.Microsecond/2)
			}
		case <-due:
			if !jsontext.TooDeep(body.String()) {
				sofar(response())
			}
			due = nil
		case err := <-ended:
			if answer.StatusCode/100 == 2 && jsontext.TooDeep(body.String()) {
				return wire.Response{}, fmt.Errorf("it is %w", jsontext.ErrTooDeep)
			}
			return response(), err
		}
	}
}

func readChunks(body io.Reader) (chunks chan []byte, ended chan error) {
	chunks, ended = make(chan []byte), make(chan error)
	go func() {
		size, err := io.Copy(channelWriter(chunks), io.LimitReader(body, maxResponseBytes))
		if size == maxResponseBytes {
			err = errTooLarge
		}
		ended <- err
	}()
	return chunks, ended
}

type channelWriter chan<- []byte

func (w channelWriter) Write(data []byte) (int, error) {
	w <- append([]byte(nil), data...)
	return len(data), nil
}
