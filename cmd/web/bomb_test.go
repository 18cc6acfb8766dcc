package main

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
	"roundtrip/internal/testkit"
)

func nestedJSON(levels int) string {
	return strings.Repeat(`{"a":`, levels) + "1" + strings.Repeat("}", levels)
}

// repeatedLines fills a format with 1 to n, and with the number before each.
func repeatedLines(n int, format string) (text string) {
	for i := 1; i <= n; i++ {
		text += fmt.Sprintf(format, i, i-1)
	}
	return text
}

// gzipBomb unpacks to so many megabytes of spaces: gzip reads files in a row as one.
func gzipBomb(megabytes int) []byte {
	var one bytes.Buffer
	packer := gzip.NewWriter(&one)
	_, _ = packer.Write(bytes.Repeat([]byte(" "), 1_000_000))
	_ = packer.Close()
	return bytes.Repeat(one.Bytes(), megabytes)
}

func TestAliasBombsAndDeepNestingAreRefusedByName(t *testing.T) {
	t.Parallel()
	model := testkit.NewProvider(t, chatSays(`{"content":"Hi","more":`+nestedJSON(5000)+`}`))
	s := startServer(t, configFor(t, model.URL, "")...)
	v := s.visitor()
	for source, says := range map[string]string{
		"a0: &a0 x\n" + repeatedLines(12, "a%[1]d: &a%[1]d ["+strings.Repeat("*a%[2]d,", 9)+"]\n"):                            "over 4 MB",
		"a: &a\n" + repeatedLines(2000, "  k%d: %d\n") + "b: {<<: [" + strings.Repeat("*a,", 5000) + "]}":                     "over 4 MB",
		"a0: &a0 x\n" + repeatedLines(130, "a%[1]d: &a%[1]d "+strings.Repeat("[", 90)+"*a%[2]d"+strings.Repeat("]", 90)+"\n"): "100 levels deep",
		"task: " + strings.Repeat("[", 50_000): "100 levels deep",
		nestedJSON(9000):                       "100 levels deep",
		nestedJSON(11_000):                     "100 levels deep",
	} {
		for _, path := range []string{"/api/runs", "/api/gateways"} {
			testkit.Holds(t, v.call(http.StatusBadRequest, "POST", path, fields{"source": source}), says)
		}
	}
	testkit.Holds(t, v.call(http.StatusBadRequest, "POST", "/api/runs", nestedJSON(100_000)), "exceeded max depth")

	withSchema := func(levels int) string {
		return chatAsks(`"tools": [{"type": "function", "function": {"name": "add", "parameters": ` + nestedJSON(levels) + `}}],`)
	}
	gate := v.gateway(fields{"source": addsTwice})
	testkit.Holds(t, gate.expect(http.StatusBadRequest, chatPath, withSchema(5000)), "200 levels deep")
	testkit.Holds(t, v.call(http.StatusBadRequest, "POST", "/api/imports", withSchema(5000)), "200 levels deep")
	gate.expect(http.StatusOK, chatPath, withSchema(150))
	v.importText(withSchema(150))
	v.importText(`[{"role": "user", "content": "` + strings.Repeat(`[\"`, 5000) + `"}]`) // brackets in a string are no nesting

	deep := v.await(
		v.startRun(
			fields{
				"source": "task: Go\ntools: [{name: t, returns: 1}]\nscript: [{call: {name: t, arguments: '" + nestedJSON(9998) + "'}}, {say: Done.}]",
			},
		),
	)
	testkit.Holds(t, fmt.Sprint(resultsOf(deep)), "200 levels deep")
	v.get("/runs/" + v.importText(strings.Replace(transcribed, `"{\"room\":12}"`, string(jsontext.Encode(nestedJSON(9998))), 1)) + "?step=6")
	v.get("/runs?q=unheard")
	teacher := s.instructor()
	testkit.Holds(t, teacher.await(teacher.startRun(onMock("small"))).last().Text, "200 levels deep")
}

func TestAnExplosiveSchemaFailsOnlyItsCall(t *testing.T) {
	t.Parallel()
	v := startServer(t).visitor()
	fanOut := `{"properties": {"x": {"$ref": "#/$defs/d40"}}, "$defs": {"d0": {"type": "integer"}` +
		repeatedLines(40, `, "d%[1]d": {"anyOf": [{"$ref": "#/$defs/d%[2]d"}, {"$ref": "#/$defs/d%[2]d"}]}`) + "}}"
	var runs []string
	for _, schema := range []string{fanOut, `{"properties": {"x": {"pattern": "^(a|a?)+\\1$"}}}`} {
		runs = append(runs, v.startRun(fields{"source": `{"task": "Go", "tools": [{"name": "t", "returns": 1, "input_schema": ` + schema + `}],
			"script": [{"call": {"name": "t", "arguments": {"x": "` + strings.Repeat("a", 60) + `!"}}}, {"say": "Done."}]}`}))
	}
	for _, id := range runs {
		if run := v.await(id); run.Status != sim.Done || !strings.Contains(resultsOf(run)[0], "was stopped") {
			t.Errorf("the run is %s, with %q", run.Status, resultsOf(run))
		}
		v.get("/runs/" + id + "?step=4")
		v.get("/runs/" + id + "/code")
	}
}

func TestCompressedBombsAreNotUnpackedPastALimit(t *testing.T) {
	t.Parallel()
	bomb := gzipBomb(1000)
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		_, _ = w.Write(bomb)
	}))
	t.Cleanup(model.Close)
	s := startServer(t, configFor(t, model.URL, "")...)
	teacher, v := s.instructor(), s.visitor()

	id := teacher.startRun(onMock("small"))
	teacher.follow(id+"?only=html&until=0", settled)
	testkit.Holds(t, s.askDatabase("SELECT step ->> 'text' FROM steps WHERE step ->> 'kind' = 'stop'"), "larger than 32.0 MB")

	testkit.Holds(t, v.upload(http.StatusBadRequest, "/api/imports", "log.json.gz", bomb), "unpack it first")
	har := fields{"log": fields{"entries": []fields{{
		"request":  fields{"method": "POST", "url": model.URL + chatPath, "postData": fields{"text": chatAsks("")}},
		"response": fields{"status": 200, "content": fields{"encoding": "base64", "text": base64.StdEncoding.EncodeToString(bomb)}},
	}}}}
	testkit.Holds(t, v.call(http.StatusCreated, "POST", "/api/imports", jsontext.Encode(har)), "64 MB in all once unpacked")

	var archive bytes.Buffer
	packer := zip.NewWriter(&archive)
	entry, err := packer.Create("lesson.md")
	testkit.Must(t, err)
	_, _ = io.WriteString(entry, strings.Repeat(" ", 21_000_000))
	testkit.Must(t, packer.Close())
	testkit.Holds(t, teacher.upload(http.StatusRequestEntityTooLarge, "/teach/upload", "mine.zip", archive.Bytes()), "20.0 MB")
	vast := []byte("GIF89a\xff\xff\xff\xff\x00\x00\x00;") // 65,535 pixels each way
	testkit.Holds(t,
		teacher.upload(http.StatusRequestEntityTooLarge, teacher.draft("Mine").path+"/image", "vast.gif", vast, "alt", "Vast", "page", "works"),
		"100 megapixels")

	waiting := v.await(v.startRun(fields{"source": asksTwice})).ID
	socket, response, err := (&websocket.Dialer{Jar: v.client.Jar, EnableCompression: true}).Dial(
		"ws"+strings.TrimPrefix(s.url, "http")+"/ws/runs/"+waiting, nil)
	testkit.Must(t, err)
	defer func() { _, _ = response.Body.Close(), socket.Close() }()
	_ = socket.WriteMessage(websocket.TextMessage, make([]byte, 3_000_000)) // a few KB on the wire
	if err := readToEnd(socket); !websocket.IsCloseError(err, websocket.CloseMessageTooBig) {
		t.Errorf("the socket ended with %v", err)
	}

	gate := v.gateway(fields{"source": addsTwice})
	v.header.Set("Content-Encoding", "gzip")
	for _, path := range []string{"/api/runs", "/api/imports", s.pathOf(gate.Base) + chatPath} {
		if status, text := v.send("POST", path, "application/json",
			bytes.NewReader(gzipBomb(10))); status != http.StatusUnsupportedMediaType ||
			!strings.Contains(text, "without Content-Encoding") {
			t.Errorf("%s: %d %s", path, status, text)
		}
	}
}
