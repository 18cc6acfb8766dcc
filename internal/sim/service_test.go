package sim_test

import (
	"fmt"
	"strings"
	"testing"

	"roundtrip/internal/testkit"
)

// payTool takes its retries, and the expression for its idempotency key.
const payTool = `{name: pay, retries: %d, code: "def run(args):\n  reply = http.post('bank/payments', json=args, idempotency_key=%s)\n` +
	`  if not reply.ok: fail(reply.text)\n  return reply.json"}`

func TestFaultsRetriesAndIdempotencyKeys(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		faults, key             string
		retries, attempts, paid int
		result                  string
	}{
		{"request_lost", "None", 0, 1, 0, `Error: {"error":"timed out"}`},
		{"reply_lost", "None", 0, 1, 1, `Error: {"error":"timed out"}`},
		{"request_lost", "None", 2, 2, 1, `"id":1`},
		{"reply_lost", "None", 2, 2, 2, `"id":2`},
		{"reply_lost", "call.id", 2, 2, 1, `"id":1`},
		{"reply_lost", "new_id()", 2, 2, 2, `"id":2`},
		{"[request_lost, {kind: reply_lost, times: 2}]", "call.id", 5, 4, 1, `"id":1`},
		{"down", "call.id", 2, 3, 0, "the service is down"},
		{"{kind: down, times: 1}", "call.id", 2, 2, 1, `"id":1`},
		{"{kind: down, on: GET payments}", "None", 2, 1, 1, `"id":1`},
		{"[]", "fail('a bug')", 2, 1, 0, "Error: a bug"},
	} {
		run := testkit.Play(t,
			fmt.Sprintf(
				"task: Pay\nworld: {services: {bank: {faults: %s}}}\ntools: ["+payTool+"]\nscript: [{call: {name: pay}}, {say: Done.}]",
				test.faults, test.retries, test.key))
		if paid := len(run.State().Under("bank/payments")); paid != test.paid || executions(run) != test.attempts ||
			!strings.Contains(results(run)[0], test.result) {
			t.Errorf("%+v: paid %d in %d attempts, and told %q", test, paid, executions(run), results(run))
		}
	}
}

func TestAnIdempotencyKeyStandsForOneRequest(t *testing.T) {
	t.Parallel()
	run := testkit.Play(t, fmt.Sprintf("task: Pay\nworld: {services: {bank: {}}}\ntools: ["+payTool+"]\n", 0, "'same'")+
		"script: [{call: [{name: pay, arguments: {sum: 1}}, {name: pay, arguments: {sum: 1}}, {name: pay, arguments: {sum: 2}}]},"+
		" {say: Done.}]")
	if told := results(run); told[0] != told[1] || !strings.Contains(told[2], "used for a different request") || len(run.State()) != 1 {
		t.Errorf("told %q", told)
	}
}

func TestAServiceRemembersAcrossAgents(t *testing.T) {
	t.Parallel()
	for key, paid := range map[string]int{"'same'": 1, "new_id()": 3} {
		pay := fmt.Sprintf(payTool, 0, key)
		run := testkit.Play(t, `
task: Pay
world: {services: {bank: {faults: reply_lost}}}
tools: [`+pay+`, {name: clerk, agent: {task: Pay, tools: [`+pay+`], script: [{call: {name: pay}}, {say: "{{result}}"}]}}]
script: [{call: [{name: pay}, {name: clerk}, {name: clerk}]}, {say: Done.}]`)
		if told := strings.Join(results(run), "\n"); strings.Count(told, "timed out") != 1 || len(run.State()) != paid {
			t.Errorf("with the key %s: %d payments, and told\n%s", key, len(run.State()), told)
		}
	}
}

func TestAKeyWorksOnlyWithinItsScopes(t *testing.T) {
	t.Parallel()
	for request, status := range map[string]string{
		"get('bank/invoices/1', token=secret('READ'))":             "200",
		"get('bank/invoices', token=secret('READ'))":               "200",
		"delete('bank/invoices/1', token=secret('READ'))":          "403",
		"get('bank/invoices-old/1', token=secret('READ'))":         "403",
		"get('bank/invoices/../salaries/1', token=secret('READ'))": "403",
		"get('bank/invoices/1', token=secret('IDLE'))":             "403",
		"get('bank/invoices/1')":                                   "401",
		"get('bank/salaries/1', token=secret('ALL'))":              "200",
	} {
		run := testkit.Play(t, `
task: Look
secrets: {READ: key-read, IDLE: key-idle, ALL: key-all}
world: {services: {bank: {keys: {READ: [GET invoices], IDLE: [], ALL: ["*"]}, records: {invoices/1: {}, invoices-old/1: {}, salaries/1: {}}}}}
tools: [{name: look, code: "def run(args): return http.`+request+`.status"}]
script: [{call: {name: look}}, {say: Done.}]`)
		if results(run)[0] != status || len(run.State()) != 3 {
			t.Errorf("%s gave %s, want %s", request, results(run)[0], status)
		}
	}
}
