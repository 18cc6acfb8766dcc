package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

const patience = 2 * time.Minute

type fields = map[string]any

// visitor has a connection and a cookie of their own, and asks for compression as a browser does.
type visitor struct {
	url       string
	header    http.Header
	transport *http.Transport
}

func (s *server) visitor() *visitor {
	return &visitor{s.url, http.Header{"Accept-Encoding": {"gzip"}}, &http.Transport{ResponseHeaderTimeout: patience}}
}

func (s *server) instructor() *visitor {
	v := s.visitor()
	v.header.Set("Authorization", "Bearer "+instructorToken)
	return v
}

func (v *visitor) leave() { v.transport.CloseIdleConnections() }

// reply is left compressed until someone looks at it, since the crowd shares its cores with the server.
type reply struct {
	Status int
	Header http.Header
	Body   []byte
}

func (v *visitor) get(path string) reply { return v.send(http.MethodGet, path, nil) }

func (v *visitor) post(path string, body any) reply {
	return v.send(http.MethodPost, path, must(json.Marshal(body)))
}

func (v *visitor) send(method, path string, body []byte) reply {
	request := must(http.NewRequest(method, v.url+path, bytes.NewReader(body)))
	if request.Header = v.header.Clone(); body != nil && request.Header.Get("Content-Type") == "" {
		request.Header.Set("Content-Type", "application/json")
	}
	response, err := v.transport.RoundTrip(request)
	check(err)
	defer func() { _ = response.Body.Close() }()
	for _, cookie := range response.Cookies() {
		v.header.Set("Cookie", cookie.Name+"="+cookie.Value)
	}
	got := reply{response.StatusCode, response.Header, must(io.ReadAll(response.Body))}
	if got.Status/100 != 2 {
		panic(fmt.Sprintf("%s %s answered %d: %.300s", method, path, got.Status, got.text()))
	}
	return got
}

func (r reply) text() string {
	if r.Header.Get("Content-Encoding") != "gzip" {
		return string(r.Body)
	}
	return string(must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(r.Body))))))
}

// find gives what the pattern's group matches first.
func find(text, pattern string) string {
	found := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if found == nil {
		panic(fmt.Sprintf("there is no %s in %.300s", pattern, text))
	}
	return found[1]
}

func (v *visitor) dial(path string) *websocket.Conn {
	dialer := websocket.Dialer{EnableCompression: true, HandshakeTimeout: patience, ReadBufferSize: 8192, WriteBufferSize: 256}
	socket, response, err := dialer.Dial(strings.Replace(v.url, "http", "ws", 1)+path, v.header)
	check(err)
	_ = response.Body.Close()
	check(socket.SetReadDeadline(time.Now().Add(5 * patience)))
	return socket
}

// follow reads a socket's messages until it closes in the normal way.
func (v *visitor) follow(path string, hear func(io.Reader)) {
	socket := v.dial(path)
	defer func() { _ = socket.Close() }()
	for {
		_, message, err := socket.NextReader()
		if websocket.IsCloseError(err, websocket.CloseNormalClosure) {
			return
		}
		check(err)
		hear(message)
	}
}

// runOf records a run of so many turns, each with a call that really runs and a result of its own.
func (v *visitor) runOf(turns int) (id string, steps int) {
	script := []fields{}
	for page := 1; page < turns; page++ {
		script = append(script, fields{"call": fields{"name": "read_page", "arguments": fields{"page": page}}})
	}
	source := must(json.Marshal(fields{
		"task":   "Read the whole log, and tell me what went wrong.",
		"limits": fields{"turns": turns},
		"script": append(script, fields{"say": "Nothing did."}),
		"tools": []fields{
			{
				"name":         "read_page",
				"description":  "Read one page of the log.",
				"input_schema": fields{"type": "object", "properties": fields{"page": fields{"type": "integer"}}, "required": []string{"page"}},
				"code": "def run(args):\n    return {'lines': ['request %d took %d ms' % " +
					"(args['page'] * 5 + i, args['page'] * 7 % 90 + i) for i in range(5)]}",
			},
		},
	}))
	id = find(v.post("/api/runs", fields{"source": string(source)}).text(), `"id":"(\w+)"`)
	var last struct {
		Status string
		Steps  int
	}
	v.follow("/ws/runs/"+id+"?until=0", func(message io.Reader) { check(json.NewDecoder(message).Decode(&last)) })
	if last.Status != "done" {
		panic("the long run ended as " + last.Status)
	}
	return id, last.Steps
}
