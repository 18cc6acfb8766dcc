package transcript_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"roundtrip/internal/assess/quiz"
	"roundtrip/internal/interop/transcript"
	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
	"roundtrip/internal/stage"
	"roundtrip/internal/testkit"
	"roundtrip/lessons"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func read(t testing.TB, file string) *transcript.Import {
	t.Helper()
	found, err := transcript.Read(t.Context(), []byte(file), nil)
	must(t, err)
	return found
}

func saved(t testing.TB, run *sim.Run) string {
	var out strings.Builder
	must(t, run.WriteJSON(&out, ""))
	return out.String()
}

// story tells the runs of a file in brief. A rebuilt request is "(request)", and a failed result starts with "!".
func story(found *transcript.Import) string {
	var runs []string
	for _, run := range found.Runs {
		told := []string{run.Setup.Dialect + ":"}
		for _, step := range run.Steps {
			switch {
			case step.Kind == sim.SchemaSent && step.Rebuilt:
				told = append(told, "(request)")
			case step.Kind == sim.SchemaSent:
				told = append(told, "request")
			case step.Call != nil:
				told = append(told, step.Call.Name+step.Call.Arguments)
			case step.Content != nil && step.Failed():
				told = append(told, step.Tool+"=!"+*step.Content)
			case step.Content != nil:
				told = append(told, step.Tool+"="+*step.Content)
			case step.Kind == sim.Stop:
				told = append(told, string(step.Reason))
			default:
				told = append(told, fmt.Sprintf("%s<%s>", step.Kind, step.Text))
			}
		}
		runs = append(runs, strings.Join(told, " "))
	}
	return strings.Join(runs, " | ")
}

// usable holds a run to what the rest of the program needs of it.
func usable(t testing.TB, run *sim.Run) {
	t.Helper()
	_, err := stage.Frames(t.Context(), run, nil)
	must(t, err)
	stage.Compare(run, len(run.Steps))
	_, err = stage.TraceText(t.Context(), run, "a")
	must(t, err)
	for _, step := range run.Steps {
		lesson.Summary(step)
	}
	quiz.On(run)
	_, err = sim.ReadUnfinishedJSON(saved(t, run))
	must(t, err)
}

func TestEachFormat(t *testing.T) {
	for name, sample := range samples() {
		t.Run(name, func(t *testing.T) {
			found := read(t, sample.file)
			if got := story(found); got != sample.story || (found.Warnings != nil) != (sample.warning != "") {
				t.Fatalf("got  %s\nwant %s\nwarnings: %q", got, sample.story, found.Warnings)
			}
			testkit.Holds(t, strings.Join(found.Warnings, " "), sample.warning)
			for _, run := range found.Runs {
				usable(t, run.Run)
				for _, step := range run.Steps {
					if step.Kind == sim.SchemaSent && !json.Valid([]byte(run.RequestAt(step.Seq))) {
						t.Errorf("step %d is not JSON: %s", step.Seq, run.RequestAt(step.Seq))
					}
				}
			}
			wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample.file)
			must(t, err)
			for _, respelled := range []string{"\ufeff" + sample.file, strings.ReplaceAll(sample.file, "\n", "\r\n"), wide} {
				if again := read(t, respelled); saved(t, again.Runs[0].Run) != saved(t, found.Runs[0].Run) {
					t.Errorf("%q… reads differently", respelled[:8])
				}
			}
		})
	}
}

func callsOf(found *transcript.Import) (calls []testkit.CapturedCall) {
	for _, run := range found.Runs {
		for _, step := range run.Steps {
			if step.Call != nil && !step.Call.Server {
				call := testkit.CapturedCall{Name: step.Call.Name, Arguments: step.Call.Arguments}
				_ = json.Unmarshal([]byte(step.Call.Arguments), &call.Arguments)
				calls = append(calls, call)
			}
		}
	}
	return calls
}

func TestCapturedTrafficAsHAR(t *testing.T) {
	// In these the program answers a call that it wrote itself, and a warning says so.
	madeUp := map[string]int{"openai-chat-groq-error-400-then-retry": 1, "openai-chat-deepseek-reasoning": 1}
	for dialect, path := range map[string]string{
		"anthropic":        "/v1/messages",
		"openai-chat":      "/chat/completions",
		"openai-responses": "/responses",
		"gemini":           "/models/m:generateContent",
	} {
		for _, capture := range testkit.Captures(t, dialect) {
			var entries []string
			for _, e := range capture.Exchanges {
				entries = append(entries, entry(path, string(e.Request), e.Status, jsontext.Plain(e.Response)))
			}
			found := read(t, har(entries...))
			if got := callsOf(found); len(got)+len(capture.Calls) > 0 && !reflect.DeepEqual(got, capture.Calls) ||
				(len(got) > 0 && len(found.Runs) != 1) || len(found.Warnings) != madeUp[capture.Name] {
				t.Errorf("%s: %.900s %q", capture.Name, story(found), found.Warnings)
			}
			usable(t, found.Runs[0].Run)
		}
	}
}

func TestOurOwnRunsComeBackUnchanged(t *testing.T) {
	builtIn, err := lesson.Load(lessons.Files, "lessons")
	must(t, err)
	sandbox := testkit.Sandbox(t)
	for _, ref := range []string{
		"round-trip/works", "whose-keys/key-in-error", "whose-keys/key-in-shell", "kinds-of-tools/agent-as-tool", "kinds-of-tools/mcp",
		"read-or-write/approval", "who-decides/workflow",
	} {
		scenario, err := builtIn.Scenario(ref)
		must(t, err)
		run, err := scenario.Play(t.Context(), sandbox, wire.Dialects()[0])
		must(t, err)
		found := read(t, saved(t, run))
		if run.Setup.Imported = "a saved run"; saved(t, found.Runs[0].Run) != saved(t, run) || found.Masked > 0 {
			t.Errorf("%s changed", ref)
		}
	}
}

func TestLikelyKeysAreMaskedButPropsAreNot(t *testing.T) {
	const key, bare = "sk-ant-api03-0123456789abcdefABCDEF", "9f8e7d6c5b4a39281706f5e4"
	const harmless = "task-0123456789abcdefghijklm sk-learn-for-absolute-beginners API_KEY=your_key_goes_right_here"
	chunk := func(delta string) string { return `data: {"choices":[{"delta":` + delta + "}]}\n\n" }
	stream := chunk(`{"content":"`+key[:12]+`"}`) + chunk(`{"content":"`+key[12:]+`"},"finish_reason":"stop"`) + "data: [DONE]\n\n"
	for name, file := range map[string]string{
		"after a line break": `[{"role":"user","content":"` + harmless + `\n` + key + `"}]`,
		"by its name": `[{"role":"user","content":"` + harmless + ` {\"SHOP_TOKEN\": \"` + bare +
			`\"}"},{"role":"assistant","content":"` + bare + `"}]`,
		"split by a stream": har(entry("/chat/completions", chatBody(user(harmless)), 200, stream)),
		"compressed":        har(zipped(chatBody(user(harmless)), chatReply(says(key)))),
	} {
		found := read(t, file)
		kept := saved(t, found.Runs[0].Run) + found.Runs[0].Name
		testkit.Lacks(t, kept, key[12:], bare)
		if testkit.Holds(t, kept, harmless, "[key hidden]"); found.Masked != 1 {
			t.Errorf("%s: %d masked", name, found.Masked)
		}
	}
	address := saved(t,
		read(t, `[{"role": "user", "content": "postgres://app:hunter2hunter2@db/main and http://host:8080/a@b"}]`).Runs[0].Run)
	testkit.Holds(t, address, "postgres://app:[key hidden]@db/main", "http://host:8080/a@b")
	const prop = "ghp_0123456789abcdefghijPROP"
	kept := saved(t, read(t, saved(t, testkit.Play(t, "task: "+key+"\nsecrets: {TOKEN: "+prop+"}\nscript: [{say: "+prop+"}]"))).Runs[0].Run)
	testkit.Holds(t, kept, `"text":"`+prop, `"text":"[key hidden]"`)
	testkit.Lacks(t, kept, key)
}

func zipped(request, response string) string {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write([]byte(response))
	_ = packer.Close()
	chunks := []string{base64.StdEncoding.EncodeToString(packed.Bytes()[:10]), base64.StdEncoding.EncodeToString(packed.Bytes()[10:])}
	return strings.Replace(entry("/chat/completions", request, 200, string(jsontext.Encode(chunks))), `"content":{`,
		`"content":{"encoding":"base64",`, 1)
}

func TestWhatCannotBeImportedSaysWhy(t *testing.T) {
	const formats = "Claude Code logs; HAR; OpenTelemetry"
	for file, want := range map[string]string{
		" \n":                                    "empty",
		"Dear diary":                             formats,
		`{"a":1}`:                                formats,
		`[1,2]`:                                  formats,
		`[]`:                                     formats,
		"{}\n{}":                                 formats,
		"\x1f\x8b\x08\x00\x00\x00":               "unpack",
		"[\n" + user("a") + ",\n]":               "line 3",
		`[{"role":"us`:                           "cut off",
		`[{"role":"user","content":"a"},7]`:      "message 2",
		har(entry("/logo.png", "", 200, "")):     "none of its entries",
		`[{"span_id":"a","attributes":{"x":1}}]`: "capture of message content",
		`{"format":"roundtrip.run/9"}`:           "roundtrip.run/1",
	} {
		if _, err := transcript.Read(t.Context(), []byte(file), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: want %q, got %v", file, want, err)
		}
	}
	crowded := `{"messages":[` + strings.Repeat("{},", 2_500_000) + "{}]}"
	if _, err := transcript.Read(t.Context(), []byte(crowded), nil); err == nil || !strings.Contains(err.Error(), "5,000,000 JSON values") {
		t.Errorf("a list of crumbs: %v", err)
	}
	if _, err := transcript.Read(t.Context(), make([]byte, transcript.MaxBytes+1), nil); !errors.Is(err, transcript.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestALongLogIsKeptOnceAndReportsProgress(t *testing.T) {
	messages := []string{user("Go")}
	for range 500 {
		messages = append(messages, calls("c", `{}`), result("c", strings.Repeat("x", 1000)))
	}
	file, reports := list(messages...), 0
	found, err := transcript.Read(t.Context(), []byte(file), func(string, int, int) { reports++ })
	must(t, err)
	if stored := len(jsontext.Encode(found.Runs[0].Steps)); stored > 3*len(file) || reports < 1000 {
		t.Errorf("%d bytes are stored as %d, with %d reports", len(file), stored, reports)
	}
}

func TestDrawingOnlyWhatARequestAddsLosesNothing(t *testing.T) {
	for name, sample := range samples() {
		run := read(t, sample.file).Runs[0].Run
		quick, err := stage.Frames(t.Context(), run, nil)
		must(t, err)
		for i := range run.Steps {
			run.Steps[i].Rebuilt = false
		}
		whole, err := stage.Frames(t.Context(), run, nil)
		must(t, err)
		for i := range whole {
			if quick[i].Model.Note = whole[i].Model.Note; !reflect.DeepEqual(quick[i].Model, whole[i].Model) ||
				!reflect.DeepEqual(quick[i].Wire, whole[i].Wire) {
				t.Errorf("%s: step %d is drawn differently", name, i+1)
			}
		}
	}
}
