package transcript

import (
	"cmp"
	"slices"
	"strings"

	"roundtrip/internal/sim/wire"
)

// A UI message of the Vercel AI SDK holds all that one answer took: several replies, with each result inside its call.

func isVercel(message object) bool {
	return message.has("toolInvocations") || slices.ContainsFunc(message.objects("parts"), func(part object) bool {
		return isStepStart(part) || vercelTool(part) != nil
	})
}

func fitsVercel(message object) bool {
	return hasCommonRole(message) && !message.has("tool_calls") && (isList(message["parts"]) || !isList(message["content"])) &&
		!slices.ContainsFunc(message.objects("parts"), func(part object) bool { return !part.has("type") })
}

func isStepStart(part object) bool { return part.text("type") == "step-start" }

// vercelTool gives the fields of a call, or nil for any other part. Version 4 nests them.
func vercelTool(part object) object {
	if part.has("toolCallId") && part.has("state") {
		return part
	}
	return part.object("toolInvocation")
}

// vercelStep is one reply, and the results of its calls.
type vercelStep struct {
	reply, results []wire.Part
	number         string // that version 4 gives its calls
}

func (c *conversation) readVercel(_ object, messages []object) {
	for _, message := range messages {
		var step vercelStep
		end := func() {
			c.say(message.text("role"), step.reply...)
			c.say("user", step.results...)
			step = vercelStep{}
		}
		parts := vercelParts(message)
		marked := slices.ContainsFunc(parts, isStepStart)
		for _, part := range parts {
			if isStepStart(part) || (!marked && step.endsBefore(part)) {
				end()
			}
			step.add(part, c.leftOut)
		}
		end()
	}
}

// vercelParts makes parts for a message from before they were introduced.
func vercelParts(message object) []object {
	parts := message.objects("parts")
	if parts == nil {
		parts = append(message.objects("toolInvocations"), object{"type": []byte(`"text"`), "text": message["content"]})
	}
	for range message.objects("experimental_attachments") {
		parts = append(parts, object{"type": []byte(`"file"`)})
	}
	return parts
}

// endsBefore serves where no part marks the steps: what is written after a result belongs to the next reply.
func (s *vercelStep) endsBefore(part object) bool {
	if tool := vercelTool(part); tool != nil {
		return s.results != nil && tool.text("step") != s.number
	}
	return s.results != nil && (part.text("type") == "text" || part.text("type") == "reasoning")
}

func (s *vercelStep) add(part object, l leftOut) {
	switch kind := part.text("type"); {
	case vercelTool(part) != nil:
		s.addTool(vercelTool(part), l)
	case kind == "text":
		s.reply = append(s.reply, textPart(part.text("text")))
	case kind == "reasoning":
		s.reply = append(s.reply, thinkingPart(part.text("text", "reasoning")))
	case kind == "file":
		s.reply = append(s.reply, textPart(mediaWords))
	case !isStepStart(part):
		l.note("part", kind)
	}
}

func (s *vercelStep) addTool(tool object, l leftOut) {
	id, name := tool.text("toolCallId"), cmp.Or(tool.text("toolName"), strings.TrimPrefix(tool.text("type"), "tool-"))
	state, byProvider := tool.text("state"), tool.text("providerExecuted") == "true"
	if state == "input-streaming" || state == "partial-call" {
		l.note("unfinished call", name)
		return
	}
	s.reply, s.number = append(s.reply, callPart(id, name, tool.text("input", "rawInput", "args"), byProvider)), tool.text("step")
	switch {
	case byProvider && tool.has("output", "errorText"):
		s.reply = append(s.reply, providerPart(tool.first("output", "errorText")))
	case byProvider:
	case state == "output-available", state == "result":
		s.results = append(s.results, resultPart(id, name, valueText(tool.first("output", "result")), false))
	case state == "output-error":
		s.results = append(s.results, resultPart(id, name, tool.text("errorText"), true))
	case state == "output-denied":
		s.results = append(s.results, resultPart(id, name, cmp.Or(tool.object("approval").text("reason"), "[denied]"), true))
	}
}
