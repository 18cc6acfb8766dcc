package main

import (
	"encoding/json"
	"fmt"
	"strings"
)

// turnsCost is what a server used for one piece of work, its start included.
type turnsCost struct{ seconds, megabytes float64 }

// costOfTurns gives the work a server of its own, since a process reports its CPU time only when it ends.
// The time of a server that does nothing is taken off.
func (b *bench) costOfTurns(work func(*visitor)) turnsCost {
	use := func(work func(*visitor)) turnsCost {
		s := b.roundtrip(b.folder())
		v := s.visitor()
		v.runOf(1)
		work(v)
		memory := s.memory()
		s.kill()
		return turnsCost{(s.process.ProcessState.UserTime() + s.process.ProcessState.SystemTime()).Seconds(), memory / 1e6}
	}
	cost := use(work)
	cost.seconds -= use(func(*visitor) {}).seconds
	return cost
}

func (b *bench) turns() result {
	few, many := b.many(100), b.many(1000)
	short, long := b.costOfTurns(func(v *visitor) { v.runOf(few) }), b.costOfTurns(func(v *visitor) { v.runOf(many) })
	return result{What: fmt.Sprintf("a scripted run of %d turns against one of %d", many, few), Figures: []figure{
		amount("CPU time", long.seconds, "s").beside(short.seconds).atMost(15),
		amount("memory at the end", long.megabytes, "MB").beside(short.megabytes).atMost(15),
	}}
}

// Each request repeats the conversation, so ten times the requests are a hundred times the bytes.
func (b *bench) gatewayTurns() result {
	few, many := b.many(100), b.many(1000)
	var shortSent, longSent float64
	short := b.costOfTurns(func(v *visitor) { shortSent = v.countThroughGateway(few) })
	long := b.costOfTurns(func(v *visitor) { longSent = v.countThroughGateway(many) })
	what := fmt.Sprintf("a scripted gateway that gets %d requests (%.1f MB) against %d (%.1f MB)", many, longSent, few, shortSent)
	return result{What: what, Figures: []figure{
		amount("CPU time", long.seconds, "s").beside(short.seconds),
		amount("CPU time for each MB received", long.seconds/longSent, "s").beside(short.seconds / shortSent).atMost(1.5),
		amount("memory at the end", long.megabytes, "MB").beside(short.megabytes).atMost(15),
	}}
}

// countThroughGateway is a program that sends its whole history with each request. It gives the megabytes sent.
func (v *visitor) countThroughGateway(requests int) (megabytes float64) {
	opened := v.post("/api/gateways", fields{"scenario": "your-own-harness/never-done"}).text()
	path := find(opened, `"http://[^/"]+(/[^"]+)"`) + "/v1/chat/completions"
	history := []string{`{"role":"user","content":"Count upwards."}`}
	for count := range requests {
		body := `{"model":"any","tools":[{"type":"function","function":{"name":"add","parameters":{"type":"object"}}}],` +
			`"messages":[` + strings.Join(history, ",") + `]}`
		var reply struct {
			Choices []struct{ Message json.RawMessage }
		}
		check(json.Unmarshal([]byte(v.send("POST", path, []byte(body)).text()), &reply))
		message := string(reply.Choices[0].Message)
		result := fmt.Sprintf(`{"role":"tool","tool_call_id":%q,"content":"%d"}`, find(message, `"id": ?"(\w+)"`), count+1)
		history, megabytes = append(history, message, result), megabytes+float64(len(body))/1e6
	}
	return megabytes
}
