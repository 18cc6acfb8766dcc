package sandbox

import (
	"encoding/json"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"runtime/metrics"
	"syscall"
	"time"

	"roundtrip/internal/sim"
)

const workerVariable = "ROUNDTRIP_WORKER"

// order is one job for a worker: execute, check code, or compile a schema and perhaps apply it.
type order struct {
	Execute   *sim.Job
	Code      string
	Hooks     bool
	Schema    string
	Arguments string
}

type findings struct {
	Outcome  sim.Outcome
	Problems []sim.Problem
	Flaws    []Flaw
	Spent    bool // the worker has grown, and the next job deserves a fresh one
}

// ServeIfWorker returns at once, unless a Sandbox started this process.
// Then it does the sandbox's jobs and exits.
func ServeIfWorker() {
	if os.Getenv(workerVariable) == "" {
		return
	}
	// Ctrl-C reaches the whole process group, but it is the parent's to handle.
	signal.Ignore(os.Interrupt, syscall.SIGTERM)
	debug.SetMaxStack(32 << 20)
	debug.SetMemoryLimit(memoryAllowance / 2)
	if err := limitMemory(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	orders, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	out.SetEscapeHTML(false)
	for done := (findings{}); out.Encode(done) == nil; {
		var o order
		if orders.Decode(&o) != nil {
			break
		}
		// If the parent is killed, nobody else is left to end an endless job.
		orphaned := time.AfterFunc(2*timeLimit, func() { os.Exit(1) })
		done = o.carryOut()
		done.Spent = memoryHeld() > memoryAllowance/4
		orphaned.Stop()
	}
	os.Exit(0)
}

func (o order) carryOut() findings {
	switch {
	case o.Execute != nil:
		return findings{Outcome: execute(*o.Execute)}
	case o.Code != "":
		_, flaws := compileCode(o.Code, o.Hooks)
		return findings{Flaws: flaws}
	}
	schema, flaws := compileSchema(o.Schema)
	if flaws != nil || o.Arguments == "" {
		return findings{Flaws: flaws}
	}
	return findings{Problems: validate(schema, o.Schema, o.Arguments)}
}

func memoryHeld() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
