// Package provider carries requests to real models over HTTP.
package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
)

const (
	maxResponseBytes = 32_000_000
	// A plain reply sends nothing until the model has finished. A stream that has begun should keep coming.
	patienceBeforeReply = 10 * time.Minute
	patienceWithinReply = 2 * time.Minute
	draftInterval       = 60 * time.Millisecond
)

// Settings say where a model is and how to ask it.
type Settings struct {
	Dialect  wire.Dialect
	BaseURL  string // the vendor's own if empty
	Key      string
	KeyPlace string // where a wrong key is corrected, such as "the key in OPENAI_API_KEY"; with no key, the setting that names one
	Model    string
	Stream   bool
	Patience time.Duration // the longest silence to sit through; zero for the defaults
}

// Client is a real model at one address.
type Client struct {
	settings Settings
	vendor   Vendor
	base     *url.URL
	http     *http.Client
}

// New prepares a client. It sends nothing.
func New(settings Settings) (*Client, error) {
	vendor := VendorOf(settings.Dialect)
	base, err := url.Parse(cmp.Or(settings.BaseURL, vendor.BaseURL))
	if err != nil || base.Host == "" || (base.Scheme != "http" && base.Scheme != "https") {
		return nil, fmt.Errorf("the base URL must start with http:// or https://, like %s", vendor.BaseURL)
	}
	// A redirect would carry the key to an address that nobody chose.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{settings, vendor, base, &http.Client{CheckRedirect: stay}}, nil
}

// Address is where the client sends, without any credentials.
func (c *Client) Address() string {
	return c.base.Scheme + "://" + c.base.Host + c.base.Path
}

// Reply posts one request. Whatever arrived comes back even beside an error, with the key masked.
func (c *Client) Reply(ctx context.Context, request string, sofar func(wire.Response)) (wire.Response, error) {
	path := c.vendor.replyPath
	if c.settings.Stream {
		path = c.vendor.streamPath
	}
	response, header, err := c.exchange(ctx, http.MethodPost, address(c.base, path, c.settings.Model), request, sofar)
	if err == nil && header.Get("Server") == "llama.cpp" {
		response.Prompt = c.promptOf(ctx, request)
	}
	return response, err
}

func (c *Client) exchange(ctx context.Context, method, target, body string, sofar func(wire.Response)) (wire.Response, http.Header, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	patience := cmp.Or(c.settings.Patience, patienceBeforeReply)
	silence := time.AfterFunc(patience, func() { cancel(errSilent) })
	defer silence.Stop()

	answer, err := c.send(ctx, method, target, body)
	if err != nil {
		cause := fmt.Sprintf("no reply came from %s (%s)", c.base.Host, c.cause(ctx, err, patience))
		if err = errors.New(cause + ". Check the address, and that the server is up"); ctx.Err() == nil {
			err = sim.PassingError{Err: Refusal(err.Error()), Cause: cause}
		}
		return wire.Response{}, nil, err
	}
	defer func() { _ = answer.Body.Close() }()

	patience = cmp.Or(c.settings.Patience, patienceWithinReply)
	response, err := c.read(answer, func() { silence.Reset(patience) }, sofar)
	switch {
	case answer.StatusCode/100 != 2:
		err = c.statusError(answer, response.Body)
	case err != nil:
		err = fmt.Errorf("the reply broke off (%s), so nothing in it was run; run it again", c.cause(ctx, err, patience))
	}
	return response, answer.Header, err
}

func (c *Client) send(ctx context.Context, method, target, body string) (*http.Response, error) {
	request, err := c.request(ctx, method, target, body)
	if err != nil {
		return nil, err
	}
	return c.http.Do(request)
}

func (c *Client) request(ctx context.Context, method, target, body string) (*http.Request, error) {
	request, err := http.NewRequestWithContext(ctx, method, target, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "roundtrip")
	for name, value := range c.vendor.headers {
		request.Header.Set(name, value)
	}
	if c.settings.Key != "" {
		request.Header.Set(c.vendor.keyHeader, c.vendor.keyPrefix+c.settings.Key)
	}
	return request, nil
}

// read takes in a body, and shows what has arrived whenever that has grown and a moment has passed.
func (c *Client) read(answer *http.Response, heard func(), sofar func(wire.Response)) (wire.Response, error) {
	var body []byte
	response := func() wire.Response {
		return wire.Response{ContentType: answer.Header.Get("Content-Type"), Body: c.mask(strings.ToValidUTF8(string(body), "\uFFFD"))}
	}
	chunks, ended := readChunks(answer.Body)
	var due <-chan time.Time
	for heard(); ; {
		select {
		case chunk := <-chunks:
			heard()
			if body = append(body, chunk...); due == nil && sofar != nil {
				// Each draft is decoded from the start, so long ones come less often.
				due = time.After(draftInterval + time.Duration(len(body))*time.Microsecond/2)
			}
		case <-due:
			if !jsontext.TooDeep(body) {
				sofar(response())
			}
			due = nil
		case err := <-ended:
			if answer.StatusCode/100 == 2 && jsontext.TooDeep(body) {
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
			err = fmt.Errorf("it is larger than %s", words.Size(maxResponseBytes))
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

var errSilent = errors.New("silent")

// cause words a network error without its URL, which may hold credentials.
func (c *Client) cause(ctx context.Context, err error, patience time.Duration) string {
	if errors.Is(context.Cause(ctx), errSilent) {
		return fmt.Sprint("nothing arrived for ", patience)
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	return c.mask(err.Error())
}

func (c *Client) mask(text string) string {
	return words.Mask(text, c.settings.Key)
}
