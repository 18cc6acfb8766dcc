package sim_test

import (
	"errors"
	"testing"

	"roundtrip/internal/llm/provider"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim/wire"
	"roundtrip/internal/testkit"
)

func TestNoCallOfADiscardedReplyRuns(t *testing.T) {
	t.Parallel()
	const block = `{"type":"tool_use","id":"a","name":"room","input":{"room":1}}`
	for _, test := range []struct {
		dialect  string
		response testkit.Exchange
	}{
		{"anthropic", testkit.Plain(200, `{"content":[`+block+`],"stop_reason":"schema_enforcement_failed"}`)},
		{"anthropic", testkit.Stream(`{"type":"content_block_start","index":0,"content_block":`+block+`}`,
			`{"type":"message_delta","delta":{"stop_reason":"server_timeout"}}`)},
		{"openai-chat", chat(`{"tool_calls":[{"id":"a","function":{"name":"room","arguments":"{}"}}]}`, "schema_enforcement_failed")},
	} {
		_, run := runAgainst(t, test.dialect, test.response)
		if kinds := testkit.Kinds(run.Steps); kinds != "task schema_sent stop" || len(run.Last().Unfinished) != 1 {
			t.Errorf("%s: %s", test.response.Response, kinds)
		}
		testkit.Holds(t, run.Last().Text, "nothing in it was run")
	}
}

func TestThinkingInTagsIsAStepOfItsOwnAndGoesBackAsItCame(t *testing.T) {
	t.Parallel()
	const written = `<think>\nEasy.\n</think>\n\nIt is free.`
	harness, run := runAgainst(t, "openai-chat", chat(`{"content":"`+written+`"}`, "stop"), chatAnswer)
	if thought, answer := run.Steps[2], run.Last(); !thought.Thinking || thought.Text != "Easy." || answer.Text != "It is free." {
		t.Errorf("got %s", jsontext.Encode(run.Steps[2:]))
	}
	followUp(t, harness, run)
	testkit.Holds(t, run.RequestAt(len(run.Steps)), written)
}

func TestGeminisContinuationsMakeOneReply(t *testing.T) {
	t.Parallel()
	piece := func(text, ending string) string {
		return `{"candidates":[{"content":{"parts":[{"text":"` + text + `"}]},` + ending + `}],` +
			`"usageMetadata":{"promptTokenCount":10,"candidatesTokenCount":2}}`
	}
	for _, answer := range []func(string) testkit.Exchange{
		func(body string) testkit.Exchange { return testkit.Plain(200, body) },
		func(body string) testkit.Exchange { return testkit.Stream(body) },
	} {
		server := testkit.NewProvider(t,
			answer(piece("One, ", `"finishReason":"CONTINUATION","continuationToken":"dDE="`)),
			answer(piece("two, ", `"finishReason":"CONTINUATION","continuationToken":"dDI="`)),
			answer(piece("three.", `"finishReason":"STOP"`)))
		harness, run := harnessFor(t, desk)
		harness.Dialect, _ = wire.DialectNamed("gemini")
		var err error
		harness.Model, err = provider.New(provider.Settings{Dialect: harness.Dialect, BaseURL: server.URL})
		testkit.Must(t, errors.Join(err, harness.Loop(t.Context(), run)))
		if last := run.Last(); last.Text != "One, two, three." || last.Reply.Usage != (wire.Usage{Input: 30, Output: 6}) {
			t.Fatalf("got %s", jsontext.Encode(last))
		}
		got := server.Received()
		if want := jsontext.With([]byte(got[0].Body), "continuationToken", []byte(`"dDI="`)); got[2].Body != string(want) {
			t.Errorf("the last request is %s", got[2].Body)
		}
	}
}
