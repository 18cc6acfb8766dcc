package wire

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"roundtrip/internal/platform/words"
)

// mispairing is one way in which calls and results fail to line up.
type mispairing int

const (
	unanswered mispairing = iota
	wrongID
	replyLeftOut
	answeredTwice
	textFirst
	splitResults
)

// fault is a mispairing and where it is.
type fault struct {
	kind          mispairing
	message, part int
	result        Part
	open          []*Call // the calls still without a result
}

// CheckPairs applies the rule that all four APIs share: every call gets one result, and every result has its call.
func CheckPairs(dialect Dialect, request Request) *Rejection {
	found := firstFault(dialect, request.Messages)
	if found == nil {
		return nil
	}
	rejection := found.asVendor(dialect)
	rejection.Why = found.why(dialect)
	return rejection
}

// Answers reports whether a result belongs to a call. Gemini's may go by name alone.
func (p Part) Answers(call *Call) bool {
	if p.Tool != "" && (p.CallID == "" || call.ID == "") {
		return p.Tool == call.Name
	}
	return p.CallID == call.ID
}

func firstFault(dialect Dialect, messages []Message) *fault {
	anywhereLater := dialect.Name() == openAIResponses{}.Name() // elsewhere results come at once, and first
	isGemini := dialect.Name() == gemini{}.Name()
	var made, open []*Call
	caller, afterText, answeredIn := 0, false, -1
	for m, message := range messages {
		if message.Role == Assistant {
			if m > 0 && messages[m-1].Role != Assistant && !anywhereLater {
				if len(open) > 0 {
					return &fault{kind: unanswered, message: caller, open: open}
				}
				made, afterText, answeredIn = nil, false, -1
			}
			for _, part := range message.ClientCalls() {
				made, open, caller = append(made, part.Call), append(open, part.Call), m
			}
			continue
		}
		for p, part := range message.Parts {
			if part.Kind != ResultPart {
				afterText = afterText || (!anywhereLater && !isGemini)
				continue
			}
			at, found := slices.IndexFunc(open, part.Answers), &fault{message: m, part: p, result: part, open: open}
			switch {
			case at < 0 && slices.ContainsFunc(made, part.Answers):
				found.kind = answeredTwice
			case at < 0 && len(open) > 0:
				found.kind = wrongID
			case at < 0:
				found.kind = replyLeftOut
			case afterText:
				found.kind, found.message = textFirst, caller
			case isGemini && answeredIn >= 0 && answeredIn != m:
				found.kind = splitResults
			default:
				open, answeredIn = slices.Delete(open, at, at+1), m
				continue
			}
			return found
		}
	}
	if len(open) > 0 {
		return &fault{kind: unanswered, message: caller, open: open}
	}
	return nil
}

func (f fault) openIDs() []string {
	var ids []string
	for _, call := range f.open[:min(len(f.open), 10)] {
		ids = append(ids, words.Line(cmp.Or(call.ID, call.Name), 80))
	}
	return ids
}

func (f fault) resultID() string { return words.Line(cmp.Or(f.result.CallID, f.result.Tool), 80) }

// asVendor follows each vendor's wording, so that the error is familiar when it comes from the real one.
func (f fault) asVendor(dialect Dialect) *Rejection {
	missing, ids := f.kind == unanswered || f.kind == textFirst, strings.Join(f.openIDs(), ", ")
	say := func(param, format string, arguments ...any) *Rejection {
		return &Rejection{Param: param, Message: fmt.Sprintf(format, arguments...)}
	}
	switch name := dialect.Name(); {
	case name == anthropic{}.Name() && missing:
		return say("",
			"messages.%d: `tool_use` ids were found without `tool_result` blocks immediately after: %s. "+
				"Each `tool_use` block must have a corresponding `tool_result` block in the next message.",
			f.message, ids)
	case name == anthropic{}.Name() && f.kind == answeredTwice:
		return say("",
			"messages.%d.content.%d: each tool_use must have a single result. Found multiple `tool_result` blocks with id: %s",
			f.message, f.part, f.resultID())
	case name == anthropic{}.Name():
		return say("",
			"messages.%d.content.%d: unexpected `tool_use_id` found in `tool_result` blocks: %s. "+
				"Each `tool_result` block must have a corresponding `tool_use` block in the previous message.",
			f.message, f.part, f.resultID())
	case name == openAIChat{}.Name() && missing:
		return say("messages",
			"An assistant message with 'tool_calls' must be followed by tool messages responding to each 'tool_call_id'. "+
				"The following tool_call_ids did not have response messages: %s",
			ids)
	case name == openAIChat{}.Name() && f.kind == answeredTwice:
		return say("messages", "Invalid parameter: Duplicate value for 'tool_call_id' of '%s'.", f.resultID())
	case name == openAIChat{}.Name() && f.kind == wrongID:
		return say("messages", "Invalid parameter: 'tool_call_id' of '%s' not found in 'tool_calls' of previous message.", f.resultID())
	case name == openAIChat{}.Name():
		return say("messages", "Invalid parameter: messages with role 'tool' must be a response to a preceding message with 'tool_calls'.")
	case name == openAIResponses{}.Name() && missing:
		return say("input", "No tool output found for function call %s.", f.openIDs()[0])
	case name == openAIResponses{}.Name() && f.kind == answeredTwice:
		return say("input", "Duplicate function call output for call_id %s.", f.resultID())
	case name == openAIResponses{}.Name():
		return say("input", "No tool call found for function call output with call_id %s.", f.resultID())
	case f.kind == replyLeftOut: // the rest are Gemini's
		return say("", "Please ensure that function response turn comes immediately after a function call turn.")
	case f.kind == wrongID:
		return say("",
			"Please ensure that each function response has the name and id of a function call in the function call turn: %s has not.",
			f.resultID())
	default:
		return say("",
			"Please ensure that the number of function response parts is equal to the number of function call parts of the function "+
				"call turn.")
	}
}

func (f fault) why(dialect Dialect) string {
	open := words.List(f.openIDs(), "and")
	switch f.kind {
	case unanswered:
		return "A call was left unanswered: the request holds no result for " + open + ". " +
			"Every call needs one, even if it only says that the call failed."
	case wrongID:
		why := "A result has the wrong id: it is marked “" + f.resultID() + "”, but the model is waiting for " + open + ". " +
			"Copy the id from the call, since nothing else pairs the two."
		if dialect.Name() == (openAIResponses{}).Name() {
			why += " Use the call's call_id, not its id."
		}
		return why
	case replyLeftOut:
		return "The assistant's message was left out of the history: the request holds a result for “" + f.resultID() +
			"”, but not the reply that made that call. The model remembers nothing, so append its reply before the results."
	case answeredTwice:
		return "A call was answered twice: the request holds a second result for “" + f.resultID() + "”. Each call gets exactly one."
	case textFirst:
		return "Other text comes between a call and its result. Put all the results first, directly after the reply that made the calls."
	default:
		return "The results of one reply are spread over several messages. Gemini wants them together, as parts of one."
	}
}
