package wire

import (
	"regexp"
	"slices"
	"strings"
)

// A model writes one text. Its server is meant to cut the thinking and the calls out of that text, by the markers
// of that model's family. This file finds what a server has left in.

var thinkingMarkers = [][2]string{
	{"<think>", "</think>"}, {"<thinking>", "</thinking>"}, {"<thought>", "</thought>"}, {"[THINK]", "[/THINK]"},
}

// ThinkingApart gives the parts with the thinking that opens their text as a part of its own.
func ThinkingApart(parts []Part) []Part {
	first := slices.IndexFunc(parts, func(part Part) bool { return part.Kind == TextPart })
	if first < 0 {
		return parts
	}
	thinking, rest, found := cutThinking(parts[first].Text)
	if !found {
		return parts
	}
	apart := []Part{{Kind: ThinkingPart, Text: strings.TrimSpace(thinking)}, {Kind: TextPart, Text: strings.TrimLeft(rest, " \r\n")}}
	return slices.Concat(parts[:first], apart, parts[first+1:])
}

func cutThinking(text string) (thinking, rest string, found bool) {
	for _, marker := range thinkingMarkers {
		if opened, opens := strings.CutPrefix(strings.TrimLeft(text, " \r\n"), marker[0]); opens {
			thinking, rest, _ = strings.Cut(opened, marker[1]) // a reply may end while the model still thinks
			return thinking, rest, true
		}
	}
	// Some templates put the opening marker in the prompt, so the reply has only the closing one.
	thinking, rest, found = strings.Cut(text, "\n</think>\n")
	return thinking, rest, found && !strings.Contains(thinking, "<think>")
}

var (
	// In backticks, a marker is only being talked about.
	callMarker = regexp.MustCompile("(?:^|[^`])(?:" +
		`<(?:tool_call|function_calls?)>\s*(?:[\[{<]|[\w.-]+\s*[\n<({])|\[TOOL_CALLS\]\S|\[TOOL_CALLS\] \[|\[TOOL_REQUEST\]\s*\{|` +
		`<\|python_tag\|>\S|<[|｜]tool[_▁]call|<function=[\w.-]+>|<invoke name="|\bto=functions\.\w)`)
	namedInJSON     = regexp.MustCompile(`"(?:name|tool|function)"\s*:\s*"([\w.-]+)"`)
	argumentsInJSON = regexp.MustCompile(`"(?:arguments|parameters|args|input)"\s*:`)
	opensAsJSON     = regexp.MustCompile("^\\s*\\[?\\s*\\{|```\\w*\\s*\\[?\\s*\\{|\\n\\[?\\{")
	calledAsCode    = regexp.MustCompile("^\\s*(?:```\\w*\\s*)?\\[?([\\w.-]+)\\((?s:.*)\\)\\]?\\s*(?:```\\s*)?$")
)

// HoldsCall reports whether a model's text holds a call that its server did not parse.
// Without a marker, it must look like a call and name one of the tools.
func HoldsCall(text string, tools []string) bool {
	const enough = 100_000
	if text = text[:min(len(text), enough)]; len(tools) == 0 {
		return false
	}
	names := func(pattern *regexp.Regexp) bool {
		return slices.ContainsFunc(pattern.FindAllStringSubmatch(text, -1), func(match []string) bool {
			return slices.ContainsFunc(tools, func(tool string) bool { return LegalName(tool) == LegalName(match[1]) })
		})
	}
	return callMarker.MatchString(text) || names(calledAsCode) ||
		(opensAsJSON.MatchString(text) && argumentsInJSON.MatchString(text) && names(namedInJSON))
}
