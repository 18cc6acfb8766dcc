package transcript

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"roundtrip/internal/platform/jsontext"
)

// span is one timed piece of work in a trace, whichever exporter wrote it.
type span struct {
	trace      string
	start, end float64
	attributes object // under dotted names, however they were nested
	failure    string
}

// Envelopes and attributes nest no deeper than this.
const spanDepth = 10

// The envelopes of OTLP, old and new.
var envelopes = []string{
	"resourceSpans", "resource_spans", "batches", "scopeSpans", "scope_spans", "instrumentationLibrarySpans", "spans",
}

func isSpan(record object) bool {
	return record.has("spanId", "span_id", "context", "traceId", "trace_id")
}

func holdsSpans(record object) bool {
	return record.has(envelopes...) && !record.has("messages") || isSpan(record) && record.has("attributes")
}

// fitsTrace allows for the logs and metrics that a collector writes into the same file.
func fitsTrace(record object) bool {
	return holdsSpans(record) || isSpan(record) || record.has("resourceLogs", "resourceMetrics")
}

// appendSpans opens the envelopes, and takes a span that has none.
func appendSpans(spans []span, fields object, depth int) []span {
	if isSpan(fields) && fields.has("attributes") {
		spans = append(spans, spanOf(fields))
	}
	if depth == 0 {
		return spans
	}
	for _, name := range envelopes {
		for _, inner := range append(fields.list(name), fields.object(name)) {
			if inner != nil {
				spans = appendSpans(spans, inner, depth-1)
			}
		}
	}
	return spans
}

func spanOf(fields object) span {
	s := span{
		trace:      cmp.Or(fields.text("traceId", "trace_id"), fields.object("context").text("trace_id")),
		start:      instant(fields.text("startTimeUnixNano", "start_time_unix_nano", "start_time")),
		end:        instant(fields.text("endTimeUnixNano", "end_time_unix_nano", "end_time")),
		attributes: attributesOf(fields["attributes"]),
	}
	s.end = max(s.end, s.start)
	for _, logged := range fields.list("events", "span_events") {
		if logged.text("name", "event_name") == "gen_ai.client.inference.operation.details" { // the conventions allow the messages here too
			maps.Copy(s.attributes, attributesOf(logged["attributes"]))
		}
	}
	status := fields.object("status")
	if code := status.text("code", "status_code"); code == "2" || strings.HasSuffix(code, "ERROR") {
		s.failure = cmp.Or(status.text("message", "description"), "it gives no cause")
	}
	return s
}

// instant reads a number in any unit, or a date. Times are only compared within one file.
func instant(text string) float64 {
	if at, err := time.Parse(time.RFC3339, text); err == nil {
		return float64(at.UnixNano())
	}
	number, _ := strconv.ParseFloat(text, 64)
	return number
}

func attributesOf(value json.RawMessage) object {
	flat := object{}
	for name, inner := range objectOf(unquoted(value)) {
		flat.set(name, inner, spanDepth)
	}
	for _, pair := range (object{"": value}).list("") {
		flat.set(pair.text("key"), plainValue(pair["value"], spanDepth), spanDepth)
	}
	return flat
}

// set files a value under its name, and whatever is nested in it under longer ones.
func (o object) set(name string, value json.RawMessage, depth int) {
	if o[name] = value; depth == 0 || strings.HasPrefix(name, "gen_ai.input.messages") || strings.HasPrefix(name, "gen_ai.output.messages") {
		return
	}
	for key, inner := range objectOf(value) {
		o.set(name+"."+key, inner, depth-1)
	}
	if isList(value) {
		for i, item := range itemsIn(value) {
			o.set(name+"."+strconv.Itoa(i), item, depth-1)
		}
	}
}

// plainValue turns OTLP's typed value into ordinary JSON.
func plainValue(value json.RawMessage, depth int) json.RawMessage {
	switch typed := objectOf(value); {
	case typed == nil || depth == 0:
		return value
	case typed.has("arrayValue", "array_value"):
		items := jsontext.Items(typed.object("arrayValue", "array_value")["values"])
		for i := range items {
			items[i] = plainValue(items[i], depth-1)
		}
		return jsontext.Encode(items)
	case typed.has("kvlistValue", "kvlist_value"):
		var fields []jsontext.Field
		for _, pair := range typed.object("kvlistValue", "kvlist_value").list("values") {
			fields = append(fields, jsontext.Field{Name: pair.text("key"), Value: jsontext.Encode(plainValue(pair["value"], depth-1))})
		}
		return jsontext.Object(fields)
	case typed.has("intValue", "int_value"):
		number, _ := strconv.ParseInt(typed.text("intValue", "int_value"), 10, 64) // OTLP quotes them
		return jsontext.Encode(number)
	default:
		return typed.first("stringValue", "string_value", "doubleValue", "double_value", "boolValue", "bool_value")
	}
}

// numbered gathers attributes such as prefix.0.role and prefix.1.role into a list, less an infix that each name may repeat.
func (o object) numbered(prefix, infix string) []object {
	byNumber := map[int]object{}
	for name, value := range o {
		rest, found := strings.CutPrefix(name, prefix+".")
		digits, rest, _ := strings.Cut(rest, ".")
		if number, err := strconv.Atoi(digits); found && err == nil {
			if byNumber[number] == nil {
				byNumber[number] = object{}
			}
			byNumber[number][strings.TrimPrefix(rest, infix)] = value
		}
	}
	var list []object
	for _, number := range slices.Sorted(maps.Keys(byNumber)) {
		list = append(list, byNumber[number])
	}
	return list
}
