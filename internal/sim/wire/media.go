package wire

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/words"
)

// A request, a message, a result, a block: nothing that we look for lies deeper.
const mediaDepth = 4

// DescribeMedia gives a request in which a few words stand for each image or file, which would otherwise read as no text at all.
func DescribeMedia(body string) string {
	return string(DescribeMediaIn(json.RawMessage(body)))
}

// DescribeMediaIn is DescribeMedia for one message, or any other JSON value.
func DescribeMediaIn(value json.RawMessage) json.RawMessage {
	signs := []string{`"image`, `"input_image"`, `"input_audio"`, `"input_file"`, `"file"`, `"document"`, `"inlineData"`, `"inline_data"`}
	if !slices.ContainsFunc(signs, func(sign string) bool { return bytes.Contains(value, []byte(sign)) }) {
		return value
	}
	return describeWithin(value, mediaDepth)
}

func describeWithin(value json.RawMessage, depth int) json.RawMessage {
	fields := jsontext.Fields(value)
	if fields == nil || depth == 0 {
		return value
	}
	field := func(name string) json.RawMessage {
		if at := slices.IndexFunc(fields, func(field jsontext.Field) bool { return field.Name == name }); at >= 0 {
			return fields[at].Value
		}
		return nil
	}
	described := func(what string) string { return "[" + what + ", " + words.Size(len(value)) + " as sent, not shown]" }
	switch kind := strings.TrimSuffix(strings.TrimPrefix(jsontext.Plain(field("type")), "input_"), "_url"); {
	case slices.Contains([]string{"image", "audio", "file", "document"}, kind):
		return textBlock(described(kind))
	case !jsontext.IsNull(field("inlineData")) || !jsontext.IsNull(field("inline_data")):
		return jsontext.With(nil, "text", jsontext.Encode(described("file")))
	}
	for i, field := range fields {
		holdsBlocks := slices.Contains([]string{"messages", "contents", "content", "parts", "output"}, field.Name) ||
			(field.Name == "input" && depth == mediaDepth)
		if !holdsBlocks || field.Value[0] != '[' {
			continue
		}
		items := jsontext.Items(field.Value)
		for j := range items {
			items[j] = describeWithin(items[j], depth-1)
		}
		fields[i].Value = jsontext.Encode(items)
	}
	return jsontext.Object(fields)
}

func textBlock(text string) json.RawMessage {
	return jsontext.Object([]jsontext.Field{{Name: "type", Value: jsontext.Encode("text")}, {Name: "text", Value: jsontext.Encode(text)}})
}
