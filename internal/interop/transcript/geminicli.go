package transcript

import (
	"cmp"
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim/wire"
)

// Gemini CLI saves a session as one object with its messages, or as lines that add, replace and take back messages.

func isGeminiSession(record object) bool { return record.has("sessionId") && record.has("projectHash") }

func isGeminiMessage(record object) bool {
	_, hasContent := record["content"]
	return record.has("id") && hasContent && slices.Contains([]string{"user", "gemini", "info", "warning", "error"}, record.text("type"))
}

func fitsGeminiCLI(record object) bool {
	return isGeminiSession(record) || isGeminiMessage(record) || record.has("$set", "$rewindTo")
}

type geminiLog struct {
	tree
	path    []*entry       // the conversation as it stands
	places  map[string]int // in the path, by id
	skipped map[string]int // the length of the path when a command or notice came, by id
	leftOut leftOut
}

func (r *reader) readGeminiCLI(ctx context.Context, records []document, source string) error {
	log, session := geminiLog{places: map[string]int{}, skipped: map[string]int{}, leftOut: r.leftOut}, ""
	for _, record := range records {
		switch fields := record.fields; {
		case isGeminiSession(fields):
			if fields.text("sessionId") != session {
				session = fields.text("sessionId")
				log.cut(0)
			}
			log.add(itemsIn(fields["messages"]), false)
		case fields.has("$rewindTo"):
			log.rewind(fields.text("$rewindTo"))
		case fields.object("$set").has("messages"):
			log.replace(itemsIn(fields.object("$set")["messages"]))
		case isGeminiMessage(fields):
			log.add([]json.RawMessage{record.raw}, false)
		}
	}
	return r.readTree(ctx, log.tree, func(path []*entry) conversation {
		c := r.conversation(gemini, source)
		c.readGeminiPath(path)
		return c
	})
}

// add takes new messages, and new versions of those that it has.
func (l *geminiLog) add(messages []json.RawMessage, carried bool) {
	for _, raw := range messages {
		message := documentOf(raw, "")
		place, known := l.places[message.fields.text("id")]
		switch {
		case !reachesGemini(message.fields):
			l.leftOut.note("command or notice", message.fields.text("type"))
			l.skipped[message.fields.text("id")] = len(l.path)
		case known && message.fields.has("id"):
			l.path[place].records[0] = message
		default:
			var tip *entry
			if len(l.path) > 0 {
				tip = l.path[len(l.path)-1]
			}
			tip = l.grow(tip, message)
			tip.carried, l.places[message.fields.text("id")], l.path = carried, len(l.path), append(l.path, tip)
		}
	}
}

// rewind takes back a message and all after it. For an id that is not known it takes back everything, as Gemini CLI does.
func (l *geminiLog) rewind(id string) {
	l.cut(min(cmp.Or(l.places[id], l.skipped[id]), len(l.path)))
}

func (l *geminiLog) cut(length int) {
	for _, e := range l.path[length:] {
		delete(l.places, e.records[0].fields.text("id"))
	}
	l.path = l.path[:length]
}

// replace takes the whole history anew. That either takes back its end, or is a compaction, which starts another conversation.
func (l *geminiLog) replace(messages []json.RawMessage) {
	messages = slices.DeleteFunc(messages, func(raw json.RawMessage) bool { return !reachesGemini(objectOf(raw)) })
	same := 0
	for same < min(len(messages), len(l.path)) && objectOf(messages[same]).text("id") == l.path[same].records[0].fields.text("id") {
		same++
	}
	if same == len(messages) || same == len(l.path) {
		l.cut(same)
		l.add(messages[same:], false)
		return
	}
	l.cut(0)
	l.add(messages, true)
}

var geminiCommand = regexp.MustCompile(`^\s*(/[\w:-]+|\?)(\s|$)`)

// reachesGemini is false for what stays on the screen.
func reachesGemini(message object) bool {
	return message.text("type") == "gemini" || (message.text("type") == "user" && !geminiCommand.MatchString(geminiWords(message)))
}

func geminiWords(message object) string {
	if parts := geminiParts(message["content"]); parts != nil {
		return parts[0].text("text")
	}
	return ""
}

// geminiParts reads content, which is a text, a part, or a list of either.
func geminiParts(content json.RawMessage) (parts []object) {
	items := itemsIn(content)
	if !isList(content) && !jsontext.IsNull(content) {
		items = append(items, content)
	}
	for _, item := range items {
		if part := objectOf(item); part != nil {
			parts = append(parts, part)
		} else if jsontext.Plain(item) != "" {
			parts = append(parts, object{"text": item})
		}
	}
	return parts
}

func (c *conversation) readGeminiPath(path []*entry) {
	for i, e := range path {
		message := e.records[0].fields
		if message.text("type") == "user" {
			c.addGemini("user", geminiParts(message["content"]), e.carried)
			if text := geminiWords(message); c.title == "" && !e.carried && !strings.HasPrefix(text, "<session_context>") {
				c.title = text
			}
			continue
		}
		c.model = cmp.Or(c.model, message.text("model"))
		if parts, used := geminiReply(message), message.object("tokens"); parts != nil {
			c.addGemini("model", parts, e.carried)
			c.ended(wire.Usage{Input: used.number("input"), Output: used.number("output") + used.number("thoughts")}, wire.Finished)
		}
		// Newer releases log the results twice: beside the calls, and as the next message.
		if i+1 == len(path) || countWith(geminiParts(path[i+1].records[0].fields["content"]), "functionResponse") == 0 {
			c.addGemini("user", geminiResults(message), e.carried)
		}
	}
}

func (c *conversation) addGemini(role string, parts []object, carried bool) {
	if parts == nil {
		return
	}
	if c.add(jsontext.Encode(object{"role": jsontext.Encode(role), "parts": jsontext.Encode(parts)})); carried {
		c.carry()
	}
}

func countWith(parts []object, field string) int {
	return len(slices.DeleteFunc(slices.Clone(parts), func(part object) bool { return !part.has(field) }))
}

// geminiReply adds the thoughts and calls that are logged beside the content, unless it has them too.
func geminiReply(message object) (parts []object) {
	content, calls := geminiParts(message["content"]), message.objects("toolCalls")
	if countWith(content, "thought") == 0 {
		for _, thought := range message.objects("thoughts") {
			text := strings.TrimLeft(thought.text("subject")+"\n"+thought.text("description")+"\n", "\n")
			parts = append(parts, object{"text": jsontext.Encode(text), "thought": jsontext.Encode(true)})
		}
	}
	parts = append(parts, content...)
	for _, call := range calls[min(len(calls), countWith(content, "functionCall")):] {
		parts = append(parts, object{"functionCall": jsontext.Encode(object{"id": call["id"], "name": call["name"], "args": call["args"]})})
	}
	return parts
}

// geminiResults takes each result once, though a call's record may hold those of the other calls too.
func geminiResults(message object) (parts []object) {
	seen := map[string]bool{}
	for _, call := range message.objects("toolCalls") {
		logged := geminiParts(call["result"])
		if logged != nil && countWith(logged, "functionResponse") == 0 {
			response := jsontext.With(nil, "output", jsontext.Encode(textIn(call["result"])))
			logged = []object{{"functionResponse": jsontext.Encode(object{"id": call["id"], "name": call["name"], "response": response})}}
		}
		for _, part := range logged {
			if id := part.object("functionResponse").text("id"); id == "" || !seen[id] {
				parts, seen[id] = append(parts, part), true
			}
		}
	}
	return parts
}
