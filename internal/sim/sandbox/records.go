package sandbox

import (
	"encoding/json"
	"net/http"
	"strconv"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
)

type served struct {
	status  int
	body    json.RawMessage
	changes []sim.Change
}

func refusal(status int, why string) served {
	return served{status: status, body: jsontext.Encode(map[string]string{"error": why})}
}

func stored(status int, place string, record json.RawMessage) served {
	return served{status, record, []sim.Change{{Place: place, After: record}}}
}

func (w *world) serve(method, place string, body json.RawMessage) served {
	record, exists := w.State[place]
	switch {
	case body == nil && method != http.MethodGet && method != http.MethodDelete:
		return refusal(http.StatusBadRequest, "a JSON body is required")
	case method == http.MethodPost:
		return w.create(place, body)
	case method == http.MethodPut:
		return stored(http.StatusOK, place, body)
	case method == http.MethodGet && !exists:
		return w.collection(place)
	case !exists:
		return refusal(http.StatusNotFound, "not found")
	case method == http.MethodPatch:
		for _, field := range jsontext.Fields(body) {
			record = jsontext.With(record, field.Name, field.Value)
		}
		return stored(http.StatusOK, place, record)
	case method == http.MethodDelete:
		return served{http.StatusOK, record, []sim.Change{{Place: place}}}
	default:
		return served{status: http.StatusOK, body: record}
	}
}

func (w *world) collection(place string) served {
	var records []json.RawMessage
	for _, path := range w.State.Under(place) {
		records = append(records, w.State[place+"/"+path])
	}
	if records == nil {
		return refusal(http.StatusNotFound, "not found")
	}
	return served{status: http.StatusOK, body: jsontext.Encode(records)}
}

// create stores a record under the next free number.
func (w *world) create(place string, record json.RawMessage) served {
	next := 1
	for _, path := range w.State.Under(place) {
		if number, err := strconv.Atoi(path); err == nil {
			next = max(next, number+1)
		}
	}
	if jsontext.IsObject(record) && jsontext.At(record, "id") == nil {
		record = jsontext.With(record, "id", jsontext.Encode(next))
	}
	return stored(http.StatusCreated, place+"/"+strconv.Itoa(next), record)
}
