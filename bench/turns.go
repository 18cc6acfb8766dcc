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
	run := func(turns int) turnsCost { return b.costOfTurns(func(v *visitor) { v.runOf(turns) }) }
	gateway := func(requests int) (cost turnsCost, sent float64) {
		cost = b.costOfTurns(func(v *visitor) { sent = v.countThroughGateway(requests) })
		return cost, sent
	}
	short, long := run(few), run(many)
	shortTalk, shortSent := gateway(few)
	longTalk, longSent := gateway(many)
	what := "a scripted run of %d turns against one of %d, and a scripted gateway that gets as many requests (%.1f MB against %.1f)"
	return result{What: fmt.Sprintf(what, many, few, longSent, shortSent), Figures: []figure{
		amount("the run's CPU time", long.seconds, "s").beside(short.seconds).atMost(15),
		amount("the run's memory", long.megabytes, "MB").beside(short.megabytes).atMost(15),
		amount("the gateway's CPU time", longTalk.seconds, "s").beside(shortTalk.seconds),
		amount("the same for each MB received", longTalk.seconds/longSent, "s").beside(shortTalk.seconds / shortSent).atMost(1.5),
		amount("the gateway's memory", longTalk.megabytes, "MB").beside(shortTalk.megabytes).atMost(15),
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
