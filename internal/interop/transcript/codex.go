package transcript

import (
	"cmp"
	"context"
	"regexp"
	"strings"

	"roundtrip/internal/platform/jsontext"
)

// A rollout of Codex CLI holds each item of the Responses API on a line. Its events repeat them for the screen, and are passed over.

func isCodexItem(line object) bool {
	return (line.text("type") == "response_item" || line.text("type") == "session_meta") && line.has("payload")
}

func fitsCodex(line object) bool { return line.has("type") && line.has("payload") }

type codexLog struct {
	tree
	tip      *entry
	session  *codexSession
	sessions map[*entry]*codexSession // by root
	leftOut  leftOut
}

type codexSession struct{ instructions, model string }

func (r *reader) readCodex(ctx context.Context, lines []document, source string) error {
	log := codexLog{session: &codexSession{}, sessions: map[*entry]*codexSession{}, leftOut: r.leftOut}
	for _, line := range lines {
		log.add(line.fields.text("type"), documentOf(line.fields["payload"], line.place))
	}
	return r.readTree(ctx, log.tree, func(path []*entry) conversation {
		c, session := r.conversation(responses, source), log.sessions[path[0]]
		if c.model = session.model; session.instructions != "" {
			c.settings = jsontext.With(nil, "instructions", jsontext.Encode(session.instructions))
		}
		for _, e := range path {
			if c.add(e.records[0].raw); e.carried {
				c.carry()
			} else if c.title == "" && isCodexPrompt(e.records[0].fields) {
				c.title = textIn(e.records[0].fields["content"])
			}
		}
		return c
	})
}

func (l *codexLog) add(kind string, payload document) {
	switch fields := payload.fields; kind {
	case "session_meta":
		l.tip, l.session = nil, &codexSession{instructions: fields.object("base_instructions").text("text")}
	case "turn_context":
		l.session.model = cmp.Or(l.session.model, fields.text("model"))
	case "response_item":
		l.addItem(payload, false)
	case "compacted":
		l.compact(payload)
	case "event_msg":
		if fields.text("type") == "thread_rolled_back" {
			l.rollBack(fields.number("num_turns"))
		}
	default:
		l.leftOut.note("line", kind)
	}
}

func (l *codexLog) addItem(item document, carried bool) {
	switch kind := item.fields.text("type"); {
	case kind == "ghost_snapshot": // a commit for undo, which the model never gets
	case !isMessage(item.fields) && !strings.HasPrefix(kind, "compaction"):
		l.leftOut.note("item", kind)
	default:
		l.tip = l.grow(l.tip, item)
		l.tip.carried, l.sessions[l.tip.root] = carried, l.session
	}
}

// compact starts over with what Codex kept. Older releases log only the summary.
func (l *codexLog) compact(payload document) {
	kept := itemsIn(payload.fields["replacement_history"])
	if kept == nil {
		kept = append(kept, textMessage("user", payload.fields.text("message")))
	}
	l.tip = nil
	for _, item := range kept {
		l.addItem(documentOf(item, payload.place), true)
	}
}

func (l *codexLog) rollBack(turns int) {
	for ; turns > 0 && l.tip != nil; l.tip = l.tip.parent {
		if isCodexPrompt(l.tip.records[0].fields) {
			turns--
		}
	}
}

// Codex writes in the user's role too, and marks what it writes.
var codexContext = regexp.MustCompile(`^\s*(<(skill|[a-z]+(_[a-z]+)+)>|# AGENTS\.md instructions)`)

func isCodexPrompt(item object) bool {
	return item.text("role") == "user" && !codexContext.MatchString(textIn(item["content"]))
}
