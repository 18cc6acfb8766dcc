package stage

import (
	"regexp"
	"unicode/utf8"

	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
)

// Prompt is a request as the one stream of tokens that a model reads.
type Prompt struct {
	Turn      int
	Real      bool // from the model's own server; otherwise our example of a template
	Tokens    []string
	Predicted []string // the reply, as the text that follows
}

// PromptAt gives the latest request's prompt. A real one is recorded with that request's reply.
func PromptAt(run *sim.Run, seq int) Prompt {
	prompt, seen := Prompt{Turn: run.Through(seq).Turns()}, 0
	for _, step := range run.Steps {
		if step.Kind == sim.SchemaSent {
			seen++
		}
		switch {
		case seen != prompt.Turn:
		case step.Prompt != nil:
			return Prompt{Turn: prompt.Turn, Real: true, Tokens: run.PromptAt(step.Seq)}
		case step.Kind == sim.SchemaSent:
			if request, err := decode(run.AsAt(step.Seq).Setup, run.RequestAt(step.Seq)); err == nil {
				prompt.Tokens = tokensOf(wire.ChatTemplate(request))
			}
		case step.Reply != nil && step.Seq <= seq:
			prompt.Predicted = tokensOf(wire.Templated(step.Reply.Message) + "<|im_end|>")
		}
	}
	return prompt
}

var marker = regexp.MustCompile(`<\|im_\w+\|>|</?tool_(?:call|response)>`)

// tokensOf keeps each of the template's markers whole, as a vocabulary made for it does.
func tokensOf(text string) []string {
	text = words.Clip(text, maxWireBytes)
	var tokens []string
	markers := append(marker.FindAllString(text, -1), "")
	for i, between := range marker.Split(text, -1) {
		_, pieces, _ := vocabulary().Encode(between)
		if tokens = append(tokens, wholeCharacters(pieces)...); markers[i] != "" {
			tokens = append(tokens, markers[i])
		}
	}
	return tokens
}

// wholeCharacters joins tokens that each hold only some bytes of a character.
func wholeCharacters(pieces []string) []string {
	var joined []string
	for _, piece := range pieces {
		if len(joined) > 0 && piece != "" && !utf8.RuneStart(piece[0]) {
			joined[len(joined)-1] += piece
		} else {
			joined = append(joined, piece)
		}
	}
	return joined
}
