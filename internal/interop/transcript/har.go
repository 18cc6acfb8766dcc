package transcript

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
)

var (
	geminiPath   = regexp.MustCompile(`/models/([^/:]+):(?:streamG|g)enerateContent$`)
	modelPath    = regexp.MustCompile(`(/chat/completions|/v1/messages|/v1/responses|enerateContent|/converse|/converse-stream)($|\?)`)
	bedrockPath  = regexp.MustCompile(`/model/(.+)/converse(?:-stream)?($|\?)`)
	streamedLine = regexp.MustCompile(`^\s*(?:data|event|id)?:`)
)

// readHAR keeps only the bodies of requests to a model. Headers, cookies and addresses, where keys live, are never stored.
func (r *reader) readHAR(ctx context.Context, entries []object) error {
	var exchanges []exchange
	for done, i := range inOrderOfTime(entries) {
		if err := r.tell(ctx, "Reading entries", done, len(entries)); err != nil {
			return err
		}
		request := entries[i].object("request")
		e := exchange{body: r.bodyOf(request.object("postData")), place: fmt.Sprint("Entry ", i+1)}
		response := entries[i].object("response")
		if match := bedrockPath.FindStringSubmatch(request.text("url")); match != nil && objectOf([]byte(e.body)).has("messages") {
			exchanges = append(exchanges, r.converseEntry(e, match[1], response))
			continue
		}
		if e.dialect, e.model = dialectAt(request.text("url"), e.body); e.dialect == "" {
			if request.text("method") == "POST" && modelPath.MatchString(request.text("url")) {
				r.warn("Entry %d goes to a model's API, but its body is missing or damaged, so it was left out.", i+1)
			}
			continue
		}
		content := response.object("content")
		e.response = wire.Response{ContentType: "application/json", Body: r.bodyOf(content)}
		if streamedLine.MatchString(e.response.Body) {
			e.response.ContentType = "text/event-stream"
		}
		if e.failure = failureOf(response, e.response.Body); e.failure == nil && e.response.Body == "" && content.text("text") != "" {
			r.warn("The response of entry %d could not be unpacked. "+
				"Only plain text, base64 and gzip are read, and 64 MB in all once unpacked.", i+1)
			e.failure = sim.StopError{Reason: sim.LogEnded, Text: "The file holds the response in a form that could not be unpacked."}
		}
		exchanges = append(exchanges, e)
	}
	if exchanges == nil {
		return errors.New("it is a HAR file, but none of its entries is a request to a model's API with its body; " +
			"record it again, and save it with content")
	}
	return r.readExchanges(ctx, exchanges, "a HAR file")
}

func failureOf(response object, body string) error {
	if status := response.number("status"); status >= 400 {
		return fmt.Errorf("the provider answered with status %d: %s", status, wire.ErrorMessage(body))
	}
	return nil
}

// converseEntry rebuilds an exchange with Bedrock, whose bytes are in no dialect.
func (r *reader) converseEntry(captured exchange, escapedModel string, response object) exchange {
	body := r.bodyOf(response.object("content"))
	asked, reply := r.leftOut.bedrockExchange(objectOf([]byte(captured.body)), objectOf([]byte(body)))
	asked.Model, _ = url.PathUnescape(escapedModel) // a name that cannot be read is no name
	e := rebuiltExchange(asked, reply)
	if e.place, e.failure = captured.place, failureOf(response, body); reply == nil && e.failure == nil {
		r.warn("%s has no reply that can be read. Bedrock's streams are not unpacked.", e.place)
	}
	return e
}

func inOrderOfTime(entries []object) []int {
	order, times := make([]int, len(entries)), make([]time.Time, len(entries))
	for i, entry := range entries {
		order[i] = i
		times[i], _ = time.Parse(time.RFC3339, entry.text("startedDateTime"))
	}
	slices.SortStableFunc(order, func(a, b int) int { return times[a].Compare(times[b]) })
	return order
}

// dialectAt goes by the address, and for one that it does not know, by the body. It gives "" for other traffic.
func dialectAt(address, body string) (dialect, model string) {
	path, _, _ := strings.Cut(address, "?")
	path, d := strings.TrimSuffix(path, "/"), documentOf([]byte(body), "")
	if d.fields == nil || strings.HasSuffix(path, "_tokens") || strings.HasSuffix(path, ":countTokens") {
		return "", ""
	}
	switch match, list := geminiPath.FindStringSubmatch(path), d.fields.list("messages", "contents", "input"); {
	case match != nil && d.fields.has("contents"):
		return gemini, match[1]
	case strings.HasSuffix(path, "/responses") && d.fields.has("input"):
		return responses, ""
	case !slices.ContainsFunc(list, isMessage):
		return "", ""
	case strings.HasSuffix(path, "/chat/completions"):
		return chat, ""
	case strings.HasSuffix(path, "/messages"):
		return anthropic, ""
	case d.fields.has("model", "anthropic_version"):
		return dialectOf(d.fields, list), ""
	default:
		return "", ""
	}
}

// bodyOf undoes base64 and gzip, and gives "" where that fails. Polly.js writes a list of base64 chunks.
func (r *reader) bodyOf(content object) string {
	text := content.text("text")
	if content.text("encoding") != "base64" {
		return text
	}
	chunks := jsontext.Strings([]byte(text))
	if chunks == nil {
		chunks = []string{text}
	}
	var data []byte
	for _, chunk := range chunks {
		decoded, err := base64.StdEncoding.DecodeString(chunk)
		if err != nil {
			return ""
		}
		data = append(data, decoded...)
	}
	if unpacker, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		// All bodies share one allowance, so that a small file cannot swell without bound.
		data, err = io.ReadAll(io.LimitReader(unpacker, int64(MaxBytes-r.unpacked)+1))
		if r.unpacked += len(data); err != nil || r.unpacked > MaxBytes {
			return ""
		}
	}
	if !utf8.Valid(data) || tooManyValues(data) {
		return ""
	}
	return r.keys.mask(string(data))
}
