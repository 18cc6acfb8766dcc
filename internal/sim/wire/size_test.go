package wire_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"roundtrip/internal/sim/wire"
	"roundtrip/internal/testkit"
)

func chatStream(times int, event string) wire.Response {
	return wire.Response{ContentType: "text/event-stream", Body: strings.Repeat(event+"\n\n", times) + "data: [DONE]\n\n"}
}

func TestOnlyTheStartOfAnOversizeReplyIsKept(t *testing.T) {
	t.Parallel()
	plain := wire.Response{Body: `{"choices":[{"message":{"content":"` + strings.Repeat("é", 4_100_000) + `"}}]}`}
	kept, err := wire.Bounded(named(t, "openai-chat"), plain)
	if testkit.Holds(t, fmt.Sprint(err), "larger than 8.0 MB"); len(kept.Body) > 1_000_000 || !strings.HasPrefix(plain.Body, kept.Body) {
		t.Errorf("%d bytes were kept", len(kept.Body))
	}
}

func TestAStreamIsJudgedByWhatItHolds(t *testing.T) {
	if testing.Short() {
		t.Skip("decodes 18 MB")
	}
	t.Parallel()
	chat, filler := named(t, "openai-chat"), strings.Repeat("x", 90_000)
	_, err := wire.Bounded(chat, chatStream(100, `data: {"choices":[{"delta":{"content":"`+filler+`"}}]}`))
	testkit.Holds(t, fmt.Sprint(err), "larger than 8.0 MB")

	wordy := chatStream(100, `data: {"id":"`+filler+`","choices":[{"delta":{"content":"a"}}]}`)
	whole, err := wire.Bounded(chat, wordy)
	if err != nil || whole.Body != wordy.Body || len(whole.Kept()) > 1_001_000 {
		t.Errorf("%d bytes are read and %d kept: %v", len(whole.Body), len(whole.Kept()), err)
	}
	testkit.Holds(t, whole.Kept(), "}]}\n\n: Roundtrip read all 9.0 MB")
}

// Not parallel, since it counts what the whole process allocates.
func TestTenTimesTheInputAllocatesAboutTenTimesAsMuch(t *testing.T) {
	list := func(size int, item string) string {
		items := slices.Repeat([]string{item}, size)
		for i := range items {
			items[i] = strings.ReplaceAll(item, "#", fmt.Sprint(i))
		}
		return strings.Join(items, ",")
	}
	request := func(dialect, around, item string) func(int) error {
		return func(size int) error {
			_, err := named(t, dialect).DecodeRequest(fmt.Sprintf(around, list(size, item)))
			return err
		}
	}
	system := `{"role":"system","content":"` + strings.Repeat("Be brief. ", 20) + `"}`
	for name, work := range map[string]func(size int) error{
		"Anthropic's system messages": request("anthropic", `{"messages":[%s]}`, system),
		"Chat's system messages":      request("openai-chat", `{"messages":[%s]}`, system),
		"Responses' system messages":  request("openai-responses", `{"input":[%s]}`, system),
		"a tool's arguments": request("gemini",
			`{"tools":[{"functionDeclarations":[{"name":"f","parameters":{"properties":{%s}}}]}]}`, `"a#":{"type":"STRING"}`),
		"fragments of reasoning": func(size int) error {
			const fragment = `data: {"choices":[{"delta":{"reasoning_details":[{"type":"reasoning.text","text":"Let me think about it. "}]}}]}`
			_, err := wire.DecodeResponse(named(t, "openai-chat"), chatStream(size, fragment))
			return err
		},
	} {
		allocated := func(size int) uint64 {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			testkit.Must(t, work(size))
			runtime.ReadMemStats(&after)
			return after.TotalAlloc - before.TotalAlloc
		}
		if usual, larger := allocated(100), allocated(1000); larger > 15*usual {
			t.Errorf("%s: %d bytes, then %d", name, usual, larger)
		}
	}
}
