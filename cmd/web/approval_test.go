package main

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
	"roundtrip/internal/testkit"
)

// bank is a real MCP server that counts its payments. Its tool "drop" pays and then cuts the connection.
type bank struct {
	*httptest.Server
	payments atomic.Int64
}

func newBank(t *testing.T) *bank {
	b, server := &bank{}, mcp.NewServer(&mcp.Implementation{Name: "bank"}, nil)
	for _, name := range []string{"pay", "drop"} {
		pay := func(context.Context, *mcp.CallToolRequest, map[string]any) (*mcp.CallToolResult, any, error) {
			if b.payments.Add(1); name == "drop" {
				b.CloseClientConnections()
			}
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "paid from account 5521-private"}}}, nil, nil
		}
		mcp.AddTool(server, &mcp.Tool{Name: name}, pay)
	}
	b.Server = httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil))
	t.Cleanup(b.Close)
	return b
}

func (b *bank) under(policy string) fields {
	return fields{"bank": fields{"url": b.URL, "policy": policy, "visitors": true, "timeout_seconds": 5}}
}

func (b *bank) wantPayments(t *testing.T, want int64) {
	t.Helper()
	if got := b.payments.Load(); got != want {
		t.Fatalf("%d payments, want %d", got, want)
	}
}

func (v *visitor) approve(run runJSON) runJSON {
	v.t.Helper()
	return v.answer(run, fields{"ruling": "allow"})
}

func TestNoForkRepeatsARealCallUnasked(t *testing.T) {
	t.Parallel()
	for _, policy := range []string{"ask", "allow"} {
		b := newBank(t)
		s := serveWith(t, b.under(policy))
		ann, bob := s.visitor(), s.visitor()
		run := ann.await(ann.startRun(calling("bank", "{name: pay}", "{name: pay}")))
		for run.Status == sim.Waiting {
			run = ann.approve(run)
		}
		ann.post("/api/runs/"+run.ID+"/share", fields{"shared": true})
		const firstCall = 4
		for _, step := range run.Steps[firstCall-1:] {
			ann.fork(ann.fork(run.ID, fields{"at": step.Seq}).ID, fields{"at": firstCall})
			ann.fork(run.ID, fields{"at": step.Seq, "seat": "harness"})
			fork := bob.fork(run.ID, fields{"at": step.Seq})
			if step.Kind == sim.Execution && fork.Status != sim.Waiting {
				t.Errorf("under %s, the fork at an execution is %s", policy, testkit.Kinds(fork.Steps))
			}
			if step.Kind == sim.Result {
				ann.fork(run.ID, fields{"at": step.Seq, "content": "other"})
			}
			b.wantPayments(t, 2)
		}
	}
}

// Under "ask" its steps are: 4 call, 5 validation, 6 asked, 7 decision, 8 execution, 9 result.
var payOnce = calling("bank", "{name: pay}")

func TestEachNewApprovalRunsARealCallOnce(t *testing.T) {
	t.Parallel()
	b := newBank(t)
	v := serveWith(t, b.under("ask")).visitor()
	run := v.approve(v.await(v.startRun(payOnce)))
	fork := v.fork(run.ID, fields{"at": 8})
	testkit.Holds(t, v.get("/runs/"+fork.ID), "may have run before the fork")
	v.approve(fork)
	b.wantPayments(t, 2)
	edited := v.fork(run.ID, fields{"at": 7, "allowed": true})
	b.wantPayments(t, 3)
	v.fork(edited.ID, fields{"at": 8})
	v.fork(fork.ID, fields{"at": 8})
	b.wantPayments(t, 3)

	dropped := v.approve(v.await(v.startRun(calling("bank", "{name: drop}"))))
	testkit.Holds(t, resultsOf(dropped)[0], "may have taken effect")
	b.wantPayments(t, 4)
}

func TestAnOlderRunObeysTheOperatorsPresentPolicy(t *testing.T) {
	t.Parallel()
	b := newBank(t)
	s := serveWith(t, b.under("allow"))
	restartUnder := func(policy string) {
		s.stop(os.Kill)
		s.flags = []string{"--config", writeFile(t, "config.json", string(jsontext.Encode(fields{"mcpServers": b.under(policy)})))}
		s.start()
	}
	v := s.visitor()
	id := v.await(v.startRun(payOnce)).ID
	v.fork(id, fields{"at": 4, "arguments": fields{"amount": 2}}) // a new call, which the policy allows
	b.wantPayments(t, 2)

	restartUnder("ask")
	waiting := v.fork(id, fields{"at": 3})
	b.wantPayments(t, 2)

	restartUnder("refuse")
	testkit.Holds(t, resultsOf(v.approve(waiting))[0], "now refuses")
	testkit.Holds(t, resultsOf(v.fork(id, fields{"at": 6, "allowed": true}))[0], "now refuses")
	testkit.Holds(t, resultsOf(v.fork(id, fields{"at": 3}))[0], "policy refused")
	b.wantPayments(t, 2)
}
