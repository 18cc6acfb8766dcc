//go:build live

package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"roundtrip/internal/sim"
	"roundtrip/internal/testkit"
)

// Opt in by starting scripts/small-model/serve. The model's wording varies, so only its call is checked.
func TestLiveLlamaServer(t *testing.T) {
	address := os.Getenv("ROUNDTRIP_LIVE_URL")
	if address == "" {
		t.Fatal("set ROUNDTRIP_LIVE_URL to a llama-server's base URL to run a real model")
	}
	for dialect, base := range map[string]string{"openai-chat": address, "anthropic": strings.TrimSuffix(address, "/v1")} {
		for _, stream := range []bool{false, true} {
			done := finish(
				t,
				program(t, "run", "round-trip/works", "--json", "--dialect", dialect, "--base-url", base, "--model", "local",
					fmt.Sprint("--stream=", stream)),
			)
			run, err := sim.ReadJSON(done.stdout)
			testkit.Must(t, err)
			if run.Status() != sim.Done || run.FirstCrossing("Export drops the last row") == 0 || run.Spent().Output == 0 {
				t.Fatalf("%s, stream %v: %s: %s", dialect, stream, testkit.Kinds(run.Steps), run.Last().Text)
			}
			if last, prompt := run.Last(), run.PromptAt(len(run.Steps)); dialect == "openai-chat" && len(prompt) != last.Reply.Usage.Input {
				t.Errorf("the prompt has %d tokens, and the server counted %d", len(prompt), last.Reply.Usage.Input)
			}
		}
	}
}
