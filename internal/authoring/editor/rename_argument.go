package editor

import (
	"encoding/json"
	"regexp"

	"roundtrip/internal/platform/jsontext"
)

// argumentRename is the old name and the new one of a tool's argument.
type argumentRename struct{ tool, from, to string }

func (r argumentRename) in(key string, value json.RawMessage) json.RawMessage {
	switch isItsTool := textAt(value, "name") == r.tool; {
	case key == "call" && isItsTool:
		return changeAt(value, "arguments", r.inArguments)
	case key == "tools" && isItsTool:
		return changeAt(changeAt(value, "input_schema", r.inSchema), "code", r.inCode)
	case key == "edits":
		return changeAt(changeAt(value, "tools."+r.tool+".input_schema", r.inSchema), "tools."+r.tool+".code", r.inCode)
	case key == "say", key == "think", key == "arguments":
		quotation := `\{\{\s*calls\.` + regexp.QuoteMeta(quotedName(r.tool)) + `\.`
		return eachText(value, func(text string) string { return replaceBetween(text, quotation, r.from, `[.\s}]`, r.to) })
	default:
		return value
	}
}

func (r argumentRename) name(old string) string {
	if old == r.from {
		return r.to
	}
	return old
}

// inArguments also takes text, which is how a script writes broken JSON.
func (r argumentRename) inArguments(arguments json.RawMessage) json.RawMessage {
	if jsontext.IsObject(arguments) {
		return eachName(arguments, r.name)
	}
	return eachText(arguments, func(text string) string { return replaceBetween(text, `"`, r.from, `"\s*:`, r.to) })
}

// inSchema also takes text, which is how a lab's answer may hold a schema.
func (r argumentRename) inSchema(schema json.RawMessage) json.RawMessage {
	if !jsontext.IsObject(schema) {
		return eachText(schema, func(text string) string { return replaceBetween(text, `"`, r.from, `"`, r.to) })
	}
	schema = changeAt(schema, "properties", func(all json.RawMessage) json.RawMessage { return eachName(all, r.name) })
	return changeAt(schema, "required", func(names json.RawMessage) json.RawMessage { return eachText(names, r.name) })
}

// inCode finds args["NAME"], args.get("NAME") and "NAME" in args.
func (r argumentRename) inCode(code json.RawMessage) json.RawMessage {
	return eachText(code, func(text string) string {
		text = replaceBetween(text, `\bargs(?:\[|\.get\()\s*["']`, r.from, `["']`, r.to)
		return replaceBetween(text, `["']`, r.from, `["']\s+(?:not\s+)?in\s+args\b`, r.to)
	})
}

// changeAt changes a member of an object, if it has that member.
func changeAt(object json.RawMessage, key string, change func(json.RawMessage) json.RawMessage) json.RawMessage {
	if member := jsontext.At(object, key); member != nil {
		return jsontext.With(object, key, change(member))
	}
	return object
}
