package yamlfile

import "strings"

const (
	curlyQuotes  = "“”"
	noBreakSpace = "\u00a0"
)

// advice guesses what the author of a line meant.
func advice(line, complaint string) string {
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	switch {
	case strings.Contains(complaint, "already defined"):
		return "keep one of the two"
	case strings.HasPrefix(line, "```"):
		return "remove the ``` lines, which are Markdown's"
	case strings.HasPrefix(strings.TrimSpace(line), "//"):
		return "start a comment with #, not //"
	case strings.Contains(indent, "\t"):
		return "indent with spaces, not tabs"
	case strings.Contains(line, noBreakSpace):
		return "the line holds a no-break space, as pasted text often does; type plain spaces instead"
	case strings.ContainsAny(line, curlyQuotes):
		return `the line holds curly quotes; type straight ones (") instead`
	case strings.Contains(line, ": {{"):
		return "put text that starts with {{ in quotes"
	case strings.Contains(complaint, "must be specified") || strings.Contains(complaint, "end token") ||
		strings.Contains(complaint, "end character"):
		return "look for a missing comma, bracket or quote here or just above"
	case strings.Count(line, ": ") > 1:
		return "put text that holds a colon in quotes"
	default:
		return "check the indentation, and the colon after each key"
	}
}
