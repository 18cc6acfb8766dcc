package transcript

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim/wire"
)

// isClaudeMessage knows both a saved session and the output of --output-format stream-json.
func isClaudeMessage(line object) bool {
	kind := line.text("type")
	return (kind == "user" || kind == "assistant") && line.object("message").has("content")
}

// fitsClaudeCode is wide, since each release adds kinds of line for its own bookkeeping.
func fitsClaudeCode(line object) bool {
	return line.has("type") && !isMessage(line) && !isCodexItem(line) && !isGeminiMessage(line)
}

// claudeLog follows each line's parentUuid. Where there is none, a line follows the one before it in its session or subagent.
type claudeLog struct {
	tree
	byLine, byReply, tips map[string]*entry
}

func (r *reader) readClaudeCode(ctx context.Context, lines []document, source string) error {
	log := claudeLog{byLine: map[string]*entry{}, byReply: map[string]*entry{}, tips: map[string]*entry{}}
	for _, line := range lines {
		if line.fields.text("type") == "attachment" {
			r.leftOut.note("attachment", line.fields.object("attachment").text("type"))
		}
		log.add(line)
	}
	return r.readTree(ctx, log.tree, func(path []*entry) conversation {
		c := r.conversation(anthropic, source)
		c.readClaudePath(path)
		return c
	})
}

func (l *claudeLog) add(line document) {
	fields, uuid := line.fields, line.fields.text("uuid")
	if _, repeated := l.byLine[uuid]; repeated && uuid != "" { // a resumed session copies the lines before
		return
	}
	speaker := fields.text("sessionId", "session_id") + "/" + fields.text("parent_tool_use_id", "agentId")
	if fields.text("isSidechain") == "true" {
		speaker += "/side"
	}
	at, message := l.parentOf(fields, l.tips[speaker]), fields.object("message")
	switch reply := l.byReply[message.text("id")]; {
	case fields.text("subtype") == "compact_boundary": // compaction replaces all that the model had
		at, l.tips[speaker] = nil, nil
	case !isClaudeMessage(fields) || message.text("model") == "<synthetic>": // Claude Code's own notices have that model
	case fields.text("type") == "assistant" && reply != nil: // each block of a reply has a line of its own
		at, reply.records = reply, append(reply.records, line)
	case at != nil && followsCall(fields): // results of parallel calls hang from different lines, and are no branches
		at.records = append(at.records, line)
	default:
		at = l.grow(at, line)
		if l.tips[speaker] = at; fields.text("type") == "assistant" && message.has("id") {
			l.byReply[message.text("id")] = at
		}
	}
	l.byLine[uuid] = at
}

func (l *claudeLog) parentOf(line object, tip *entry) *entry {
	if parent, known := l.byLine[line.text("parentUuid")]; known && line.has("parentUuid") {
		return parent
	}
	if string(line["parentUuid"]) == "null" && line.text("type") != "assistant" && !followsCall(line) {
		return nil
	}
	return tip
}

// followsCall is true for results, and for the text that Claude Code itself adds in the user's role.
func followsCall(line object) bool {
	isResult := func(block object) bool { return block.text("type") == "tool_result" }
	return line.text("type") == "user" &&
		(line.text("isMeta") == "true" || slices.ContainsFunc(line.object("message").objects("content"), isResult))
}

// claudeMessage is a message as the API got it, joined from its lines.
type claudeMessage struct {
	Role    string            `json:"role"`
	Content []json.RawMessage `json:"content"`
	usage   wire.Usage
	finish  wire.Finish
}

func (c *conversation) readClaudePath(path []*entry) {
	user := claudeMessage{Role: "user"}
	for _, e := range path {
		reply, seen := claudeMessage{Role: "assistant"}, map[string]bool{}
		var after []json.RawMessage
		for _, line := range e.records {
			if logged := line.fields.object("message"); line.fields.text("type") == "user" {
				after = append(after, claudeBlocks(logged)...)
			} else {
				c.model = cmp.Or(c.model, logged.text("model"))
				reply.extend(logged, seen)
			}
		}
		if reply.Content != nil {
			c.addClaude(user)
			c.addClaude(reply)
			user.Content = nil
		}
		user.Content = append(user.Content, after...)
	}
	c.addClaude(user)
}

func (m *claudeMessage) extend(logged object, seen map[string]bool) {
	for _, block := range claudeBlocks(logged) {
		if !seen[string(block)] {
			m.Content, seen[string(block)] = append(m.Content, block), true
		}
	}
	used := logged.object("usage")
	m.usage.Input = used.number("input_tokens") + used.number("cache_creation_input_tokens") + used.number("cache_read_input_tokens")
	m.usage.Output = max(m.usage.Output, used.number("output_tokens"))
	m.finish = finishOf(logged.text("stop_reason"))
}

func (c *conversation) addClaude(m claudeMessage) {
	if m.Content != nil {
		c.add(jsontext.Encode(m))
		c.ended(m.usage, m.finish)
	}
}

func claudeBlocks(message object) []json.RawMessage {
	if isList(message["content"]) {
		return itemsIn(message["content"])
	}
	return []json.RawMessage{jsontext.Encode(object{"type": jsontext.Encode("text"), "text": jsontext.Encode(message.text("content"))})}
}
