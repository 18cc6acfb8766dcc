package main

import (
	"testing"

	"roundtrip/internal/sim/wire"
)

func TestTheGatewaysPageFollowsAProgram(t *testing.T) {
	b := openBrowser(t)
	opened := func(button string) openGateway {
		b.audit()
		b.click(button)
		b.sees("h2", "Waiting for your program")
		return openGateway{visitor: b.visitor(), Base: b.ask(`document.getElementById('base-url').value`)}
	}
	b.open("/gateway?scenario=round-trip/works")
	c := opened(".gateway-way .primary").talk(wire.Dialects()[0], true, "What is it about?")
	call := c.ask().ClientCalls()[0].Call
	b.sees(`[data-side="harness"]`, "not seen")
	c.expect(400, c.path(), c.dialect.EncodeRequest(c.Request))
	b.sees(".caption", "left unanswered")
	c.answer(call, `{"title": "A leak", "state": "open"}`)
	c.try()
	b.sees(`[data-side="model"]`, "A leak")
	b.audit()

	b.screen(390, 800, "dark", "reduce")
	b.open("/gateway?exercise=test-my-harness")
	studentsHarness{1000, 1, sumOrError}.takeTest(opened(".gateway-way .primary"), wire.Dialects()[0], false)
	b.sees("h2", "Not yet.")
	b.sees(".gateway-trials .missed", "still asking after 50 requests")
	b.audit()
	b.click(".gateway-revoke summary")
	b.click(".gateway-revoke button")
	b.sees("h2", "was revoked")
}
