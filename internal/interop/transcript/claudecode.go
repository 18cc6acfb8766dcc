package transcript

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim/wire"
)

// isClaudeCode knows both a saved session and the output of --output-format stream-json.
func isClaudeCode(line document) bool {
	kind := line.fields.text("type")
	return (kind == "user" || kind == "assistant") && line.fields.object("message").has("content")
}

// claudeThread is a session, or one subagent's part of it.
type claudeThread struct {
	model    string
	messages []*claudeMessage
	replies  map[string]*claudeMessage // by id, since each block of a reply has a line of its own
}

type claudeMessage struct {
	Role    string            `json:"role"`
	Content []json.RawMessage `json:"content"`
	usage   wire.Usage
}

func (r *reader) readClaudeCode(ctx context.Context, lines []document) error {
	for _, thread := range claudeThreads(lines) {
		c := conversation{dialect: anthropic, model: thread.model, source: "a Claude Code log"}
		for _, m := range thread.messages {
			c.messages = append(c.messages, message{wire.DescribeMediaIn(jsontext.Encode(m)), m.usage})
		}
		if err := r.rebuild(ctx, c); err != nil {
			return err
		}
	}
	return nil
}

// claudeThreads gives each session and each subagent a thread. Compaction starts one too, as it replaces all that the model had.
func claudeThreads(lines []document) []*claudeThread {
	var threads []*claudeThread
	current := map[string]*claudeThread{}
	keyOf := map[string]string{} // by line
	for _, line := range lines {
		fields, uuid := line.fields, line.fields.text("uuid")
		if _, repeated := keyOf[uuid]; repeated && uuid != "" { // a resumed session copies the lines before
			continue
		}
		key := fields.text("sessionId", "session_id") + "/" + fields.text("parent_tool_use_id")
		if fields.text("isSidechain") == "true" {
			key = "side/" + cmp.Or(fields.text("agentId"), uuid)
			if parent := keyOf[fields.text("parentUuid")]; !fields.has("agentId") && strings.HasPrefix(parent, "side/") {
				key = parent
			}
		}
		keyOf[uuid] = key
		if fields.text("subtype") == "compact_boundary" {
			delete(current, key)
		}
		// Claude Code writes its own notices as messages of a model named <synthetic>.
		if message := fields.object("message"); isClaudeCode(line) && message.text("model") != "<synthetic>" {
			if current[key] == nil {
				current[key] = &claudeThread{replies: map[string]*claudeMessage{}}
				threads = append(threads, current[key])
			}
			current[key].add(fields.text("type"), message)
		}
	}
	return threads
}

func (t *claudeThread) add(role string, logged object) {
	id := logged.text("id")
	target := t.replies[id]
	if last := len(t.messages) - 1; role == "user" && last >= 0 && t.messages[last].Role == role {
		target = t.messages[last]
	}
	if target == nil {
		target = &claudeMessage{Role: role, Content: []json.RawMessage{}}
		t.messages = append(t.messages, target)
	}
	blocks := jsontext.Items(logged["content"])
	if !isList(logged["content"]) {
		blocks = []json.RawMessage{jsontext.Encode(map[string]string{"type": "text", "text": logged.text("content")})}
	}
	for _, block := range blocks {
		if role == "user" || !slices.ContainsFunc(target.Content, func(known json.RawMessage) bool { return slices.Equal(known, block) }) {
			target.Content = append(target.Content, block)
		}
	}
	if role == "assistant" {
		used := logged.object("usage")
		target.usage.Input = used.number("input_tokens") + used.number("cache_creation_input_tokens") +
			used.number("cache_read_input_tokens")
		target.usage.Output = max(target.usage.Output, used.number("output_tokens"))
		if t.model = cmp.Or(t.model, logged.text("model")); id != "" {
			t.replies[id] = target
		}
	}
}
