package transcript

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// shape tells the records of one format from all others.
type shape struct {
	source string            // what a run's page says it came from
	marks  func(object) bool // only this format has such a record
	fits   func(object) bool // this format may have it
}

// logFormat spreads its conversations over all the records of a file.
type logFormat struct {
	shape
	read func(r *reader, ctx context.Context, records []document, source string) error
}

func logFormats() []logFormat {
	return []logFormat{
		{shape{"a Claude Code log", isClaudeMessage, fitsClaudeCode}, (*reader).readClaudeCode},
		{shape{"a Codex CLI log", isCodexItem, fitsCodex}, (*reader).readCodex},
		{shape{"a Gemini CLI session", isGeminiSession, fitsGeminiCLI}, (*reader).readGeminiCLI},
		{shape{"a trace", holdsSpans, fitsTrace}, (*reader).readTrace},
	}
}

// listFormat is a list of messages that no dialect spells in this way. The body around the list may be nil.
type listFormat struct {
	shape
	read func(c *conversation, body object, messages []object)
}

func listFormats() []listFormat {
	return []listFormat{
		{shape{"Bedrock Converse messages", isBedrock, fitsBedrock}, (*conversation).readBedrock},
		{shape{"Pydantic AI messages", isPydantic, fitsPydantic}, (*conversation).readPydantic},
		{shape{"Vercel AI SDK messages", isVercel, fitsVercel}, (*conversation).readVercel},
	}
}

// Formats names what Read understands.
func Formats() []string {
	return []string{
		"Roundtrip's own run JSON",
		"a request body or message list (Anthropic, OpenAI Chat, OpenAI Responses, Gemini, Bedrock Converse)",
		"messages of Pydantic AI and of the Vercel AI SDK", "fine-tuning JSONL", "Codex CLI and Gemini CLI sessions",
		"Claude Code logs", "HAR", "OpenTelemetry and OpenInference spans", "trajectories of mini-swe-agent",
	}
}

func errUnknown(why string) error {
	return fmt.Errorf("%s. The formats that can be imported are: %s", why, strings.Join(Formats(), "; "))
}

// claims is true if some record marks the format. It is an error if another does not fit, since that one would be misread.
func (s shape) claims(ctx context.Context, records []document) (bool, error) {
	marked := slices.IndexFunc(records, func(d document) bool { return s.marks(d.fields) })
	if marked < 0 {
		return false, ctx.Err()
	}
	if odd := slices.IndexFunc(records, func(d document) bool { return !s.fits(d.fields) }); odd >= 0 {
		return true, errMixed(records[marked], s.source, records[odd])
	}
	return true, nil
}

func errMixed(first document, format string, odd document) error {
	if first.place == odd.place {
		return fmt.Errorf("%s is partly in the form of %s, but its role, kind or content is not; correct it, or remove it", odd.place, format)
	}
	return fmt.Errorf("%s has the form of %s, but %s does not; remove it, or put each format in a file of its own",
		first.place, format, odd.place)
}
