package editor

import (
	"encoding/json"
	"slices"
	"strings"

	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/jsontext"
)

// toolRename is a tool's old name and its new one.
type toolRename struct{ from, to string }

// renameIn spots an edit that renames a tool. It finds none where the new name is in use, since the two could never be parted again.
func renameIn(edit Edit, whole json.RawMessage) (toolRename, bool) {
	if edit.Do != "set" || len(edit.Path) != 3 || edit.Path[0] != "tools" || edit.Path[2] != "name" {
		return toolRename{}, false
	}
	r := toolRename{jsontext.Plain(jsontext.At(whole, edit.Path...)), strings.TrimSpace(edit.Value)}
	others := update(whole, edit.Path[:2], nil)
	named := func(name string) bool {
		return slices.ContainsFunc(jsontext.Items(jsontext.At(others, "tools")), func(tool json.RawMessage) bool { return jsontext.Plain(jsontext.At(tool, "name")) == name })
	}
	return r, r.from != "" && r.to != "" && !named(r.from) && !named(r.to)
}

// followRename renames a tool in a scenario, in those that extend it, and in the questions about them.
func (e *Editor) followRename(r toolRename, slug string) {
	rewrite := func(file string, change func(json.RawMessage) json.RawMessage) {
		if whole, err := read(e.Files, file); err == nil && string(change(whole)) != string(whole) {
			write(e.Files, file, change(whole))
		}
	}
	for _, page := range Pages(e.Files) {
		if e.buildsOn(page.Slug(), slug) {
			rewrite(FileOf(e.Files, page.Slug()), func(whole json.RawMessage) json.RawMessage { return r.in(whole, "") })
		}
	}
	rewrite(FileOf(e.Files, lesson.SelfCheck), func(whole json.RawMessage) json.RawMessage {
		return eachItem(whole, func(question json.RawMessage) json.RawMessage {
			if e.buildsOn(scenarioIn(question, ""), slug) {
				return r.in(question, "")
			}
			return question
		})
	})
}

func (e *Editor) buildsOn(slug, base string) bool {
	for depth := 0; depth < mostExtends && slug != "" && slug != base; depth++ {
		whole, _ := read(e.Files, FileOf(e.Files, slug))
		slug = jsontext.Plain(jsontext.At(whole, "extends"))
	}
	return slug == base
}

func eachItem(list json.RawMessage, change func(json.RawMessage) json.RawMessage) json.RawMessage {
	items := jsontext.Items(list)
	if len(items) == 0 {
		return list
	}
	for i, item := range items {
		items[i] = change(item)
	}
	return jsontext.Encode(items)
}

// in changes the keys that name a tool, and leaves prose and data alone. The value stands under a key.
func (r toolRename) in(value json.RawMessage, key string) json.RawMessage {
	switch text := jsontext.Plain(value); {
	case slices.Contains([]string{"arguments", "returns", "input_schema", "schema", "answer", "world", "secrets", "agent"}, key):
		return value
	case jsontext.IsObject(value):
		members := jsontext.Fields(value)
		for i, member := range members {
			if key == "edits" {
				members[i].Name = r.inField(member.Name)
			} else {
				members[i].Value = r.in(member.Value, member.Name)
			}
		}
		return jsontext.Object(members)
	case len(jsontext.Items(value)) > 0:
		return eachItem(value, func(item json.RawMessage) json.RawMessage { return r.in(item, key) })
	case key == "edit" && r.inField(text) != text:
		return jsontext.Encode(r.inField(text))
	case text == r.from && slices.Contains([]string{"name", "tool", "result_of", "offered"}, key):
		return jsontext.Encode(r.to)
	default:
		return value
	}
}

// inField changes the name of a lab's field, such as tools.NAME.code.
func (r toolRename) inField(name string) string {
	if part, isItsOwn := strings.CutPrefix(name, "tools."+r.from+"."); isItsOwn {
		return "tools." + r.to + "." + part
	}
	return name
}
