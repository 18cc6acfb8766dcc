package transcript

import (
	"regexp"
	"slices"
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
)

// mini-swe-agent can work without tools: the model writes a command in its text, and the output comes back as the user's next message.
var writtenCommand = regexp.MustCompile(
	"(?s)```(?:mswea_bash_command|bash)[ \t\r]*\n(.*?)\r?\n```|<mswea_bash_command>(.*?)</mswea_bash_command>")

// isMiniSWE needs more than a fenced command, which any chat may hold.
func isMiniSWE(body object, messages []object) bool {
	if strings.HasPrefix(body.text("trajectory_format"), "mini-swe-agent") || body.object("info").has("mini_version") {
		return true
	}
	for i, message := range messages {
		if message.text("role") != "assistant" || dialectOfMessage(message) != "" {
			continue
		}
		command := writtenCommand.FindString(textIn(message["content"]))
		if strings.Contains(command, "mswea_bash_command") ||
			(command != "" && i+1 < len(messages) && strings.Contains(textIn(messages[i+1]["content"]), "<returncode>")) {
			return true
		}
	}
	return false
}

// readMiniSWE leaves out what the agent keeps for itself: its notes on each message, and the closing one.
func (c *conversation) readMiniSWE(body object, logged []document) (sent []document) {
	for _, item := range logged {
		switch {
		case item.fields.text("role") == "exit":
		case item.fields.text("object") == "response":
			for _, output := range itemsIn(item.fields["output"]) {
				sent = append(sent, documentOf(output, item.place))
			}
		default:
			sent = append(sent, documentOf(without(item.raw, "extra", "timestamp"), item.place))
		}
	}
	c.source, c.model = "a mini-swe-agent trajectory", body.object("info").object("config").object("model").text("model_name")
	c.callsInText = !slices.ContainsFunc(sent, func(m document) bool {
		return len(m.fields.list("tool_calls")) > 0 || m.fields.text("type") == "function_call"
	})
	return sent
}

// replySteps draws a written command as a call. The agent takes a reply only if it holds exactly one.
func (c conversation) replySteps(run *sim.Run, reply wire.Reply) []sim.Step {
	if !c.callsInText {
		return run.OutsideReply(reply)
	}
	commands := writtenCommand.FindAllStringSubmatch(reply.Joined(wire.TextPart), 2)
	if len(commands) != 1 {
		return run.OutsideReply(reply)
	}
	arguments := jsontext.With(nil, "command", jsontext.Encode(strings.TrimSpace(commands[0][1]+commands[0][2])))
	reply.Parts = append(reply.Parts, wire.Part{Kind: wire.CallPart, Call: &wire.Call{Name: "bash", Arguments: string(arguments)}})
	steps := run.OutsideReply(reply)
	steps[len(steps)-1].InText = true
	return steps
}

// readResults takes the message after a written command as its result.
func (c conversation) readResults(run *sim.Run, news []wire.Part) []wire.Part {
	if !c.callsInText {
		return news
	}
	if call := run.OpenCall(); call != nil && news != nil {
		return []wire.Part{{Kind: wire.ResultPart, CallID: call.ID, Text: wordsIn(news)}}
	}
	return news
}
