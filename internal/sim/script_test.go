package sim_test

import (
	"testing"

	"roundtrip/internal/sim"
	"roundtrip/internal/testkit"
)

func TestTheScriptReactsToWhatItReads(t *testing.T) {
	t.Parallel()
	const ask = "  - call: {name: room, arguments: {room: 12}}\n"
	for _, test := range []struct{ script, answer string }{
		{ask + `  - say: "{{task}} {{ result.free }} {{results.room.room}} {{other}}"`, "Is room 12 free? true 12 {{other}}"},
		{ask + "  - say: plain\n  - {when: {result_contains: '\"free\": true'}, say: chosen}", "chosen"},
		{ask + "  - {when: {error: true}, say: failed}\n  - {when: {result_of: broken}, say: other}\n  - say: plain", "plain"},
		{ask + "  - {when: {turn: 2}, say: '{{result.absent}}'}\n  - say: plain", "plain"},
		{"  - {when: {request_contains: room 12, offered: careful}, say: heard}", "heard"},
		{"  - {when: {offered: absent}, say: heard}\n  - say: plain", "plain"},
		// An old error must not fire again once a later call has worked.
		{
			"  - call: {name: broken}\n  - {when: {error: true}, call: {name: room, arguments: {room: 1}}}\n" +
				"  - {when: {error: false}, say: recovered}",
			"recovered",
		},
	} {
		if last := testkit.Play(t, desk+"script:\n"+test.script).Last(); last.Kind != sim.Answer || last.Text != test.answer {
			t.Errorf("%s\ngot %s %q, want %q", test.script, last.Kind, last.Text, test.answer)
		}
	}
}

func TestAQuotedArgumentKeepsItsType(t *testing.T) {
	t.Parallel()
	run := testkit.Play(t, desk+`script:
  - call: {name: room, arguments: {room: 12}}
  - call: {name: room, arguments: {room: "{{result.room}}", notes: ["was {{result.room}}"]}}`)
	if got := run.Steps[8].Call.Arguments; got != `{"room":12,"notes":["was 12"]}` {
		t.Errorf("arguments: %s", got)
	}
}

func TestAScriptWithNothingFittingSaysSo(t *testing.T) {
	t.Parallel()
	for script, want := range map[string]string{
		"[]": "no reply for request 1",
		`[{call: {name: broken}}, {say: "{{result.title}}"}]`: "quotes {{result.title}}, which is not there to quote",
	} {
		last := testkit.Play(t, desk+"script: "+script).Last()
		if last.Reason != sim.NoReply {
			t.Errorf("%s: ended in %s %s", script, last.Kind, last.Reason)
		}
		testkit.Holds(t, last.Text, want)
	}
}

func TestCrossingSeesThroughEscapesAndNotBeyond(t *testing.T) {
	t.Parallel()
	run := testkit.Play(t, `
task: Go
tools: [{name: read, description: "Reads <b> & more", returns: {note: "say \"hi\"\nto C:\\new é"}, }]
secrets: {KEY: hidden-key}
script: [{call: {name: read}}, {say: unsent answer}]`)
	for text, want := range map[string]int{
		"Reads <b> & more": 2, "say \"hi\"\nto C:\\new é": 8, `"note": "say`: 8, "hidden-key": 0, "unsent answer": 0, "Read s": 0,
	} {
		if got := run.FirstCrossing(text); got != want {
			t.Errorf("%q crosses at %d, want %d", text, got, want)
		}
	}
}
