package sandbox

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

// worker is the parent's end of one child process.
type worker struct {
	process    *exec.Cmd
	orders     *json.Encoder
	findings   *json.Decoder
	output     io.Closer
	lastWords  firstBytes
	exited     chan struct{}
	retirement *time.Timer
}

// limitError says how a job outgrew its worker.
type limitError string

func (e limitError) Error() string { return string(e) }

const startLimit = 30 * time.Second

func startWorker() (*worker, error) {
	program, err := ownProgram()
	if err != nil {
		return nil, err
	}
	w := &worker{process: exec.Command(program), exited: make(chan struct{})}
	// The child inherits no variables, so it holds no real key. One malloc
	// arena keeps C threads from spending the address space that the limit counts.
	w.process.Env = []string{workerVariable + "=1", "GOMAXPROCS=2", "MALLOC_ARENA_MAX=1", "GOTRACEBACK=none"}
	output, childOutput := io.Pipe()
	w.process.Stdout, w.process.Stderr = childOutput, &w.lastWords
	input, err := w.process.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := w.process.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = w.process.Wait()
		close(w.exited)
		_ = childOutput.Close()
	}()
	w.orders, w.findings, w.output = json.NewEncoder(input), json.NewDecoder(output), output
	w.orders.SetEscapeHTML(false)

	defer time.AfterFunc(startLimit, w.kill).Stop()
	if err := w.findings.Decode(new(findings)); err != nil { // the child greets when it is ready
		w.kill()
		return nil, fmt.Errorf("%w: %s", err, w.lastWords.kept)
	}
	return w, nil
}

func (w *worker) do(ctx context.Context, o order) (findings, error) {
	limited, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	spare := context.AfterFunc(limited, w.kill)

	var done findings
	err := w.orders.Encode(o)
	if err == nil {
		err = w.findings.Decode(&done)
	}
	killed := !spare()
	if err == nil {
		done.Spent = done.Spent || killed
		return done, nil
	}
	w.kill()
	switch {
	case ctx.Err() != nil:
		return findings{}, ctx.Err()
	case errors.Is(limited.Err(), context.DeadlineExceeded):
		return findings{}, limitError(fmt.Sprintf("ran for more than %g seconds and was stopped", timeLimit.Seconds()))
	case w.ranOutOfMemory():
		return findings{}, limitError("needed more memory than the sandbox allows and was stopped")
	default:
		return findings{}, limitError("ended unexpectedly (" + w.process.ProcessState.String() + ")")
	}
}

func (w *worker) ranOutOfMemory() bool {
	for _, sign := range []string{"memory", "stack", "allocate"} {
		if bytes.Contains(w.lastWords.kept, []byte(sign)) {
			return true
		}
	}
	return false
}

func (w *worker) kill() {
	_ = w.process.Process.Kill()
	_ = w.output.Close()
	<-w.exited
}

func (w *worker) alive() bool {
	select {
	case <-w.exited:
		return false
	default:
		return true
	}
}

// ownProgram survives an upgrade that replaces the file on disk, where the system allows.
func ownProgram() (string, error) {
	const running = "/proc/self/exe"
	if _, err := os.Stat(running); err == nil {
		return running, nil
	}
	return os.Executable()
}

// firstBytes keeps the start of what is written to it.
type firstBytes struct{ kept []byte }

func (f *firstBytes) Write(data []byte) (int, error) {
	f.kept = append(f.kept, data[:min(len(data), 1000-len(f.kept))]...)
	return len(data), nil
}
