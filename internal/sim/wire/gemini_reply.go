package wire

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"roundtrip/internal/platform/jsontext"
)

// geminiReply is a whole reply, and also each chunk of a stream.
type geminiReply struct {
	Candidates []geminiCandidate `json:"candidates"`
	Feedback   struct {
		BlockReason string `json:"blockReason"`
	} `json:"promptFeedback,omitzero"`
	Usage struct {
		Prompt     int `json:"promptTokenCount"`
		Candidates int `json:"candidatesTokenCount"`
		Thoughts   int `json:"thoughtsTokenCount"`
	} `json:"usageMetadata,omitzero"`
	Model string `json:"modelVersion,omitempty"`
}

type geminiCandidate struct {
	Content      geminiContent `json:"content"`
	FinishReason string        `json:"finishReason"`
	ResumeToken  string        `json:"continuationToken,omitempty"`
	Grounding    struct {
		Queries []string `json:"webSearchQueries"`
	} `json:"groundingMetadata,omitzero"`
}

func geminiReplyOf(reply Reply, model string) geminiReply {
	content := geminiWriter{asString, map[string]bool{}}.content(reply.Message)
	candidate := geminiCandidate{Content: content, FinishReason: "STOP"}
	for _, search := range reply.serverCalls() {
		candidate.Grounding.Queries = append(candidate.Grounding.Queries,
			jsontext.Plain(jsontext.At([]byte(search.Call.Arguments), "query")))
	}
	return geminiReply{Candidates: []geminiCandidate{candidate}, Model: model}
}

func (gemini) encodeReply(reply Reply, model string) string {
	return string(jsontext.Encode(geminiReplyOf(reply, model)))
}

func (gemini) encodeStream(reply Reply, model string) string {
	var stream strings.Builder
	writeEvent(&stream, "", geminiReplyOf(reply, model))
	return stream.String()
}

// decodeReply also takes an array of chunks, which is how a stream comes without alt=sse.
func (d gemini) decodeReply(text string) (Reply, error) {
	var events []event
	for _, chunk := range jsontext.Items([]byte(text)) {
		events = append(events, event{data: string(chunk)})
	}
	if events != nil {
		return d.decodeStream(events)
	}
	var body geminiReply
	if json.Unmarshal([]byte(text), &body) != nil || (body.Candidates == nil && body.Feedback.BlockReason == "" && body.Usage.Prompt == 0) {
		return Reply{}, errNotAReply(d, text)
	}
	return joinChunks([]geminiReply{body}, "STOP")
}

func (d gemini) decodeStream(events []event) (Reply, error) {
	var chunks []geminiReply
	for position, e := range events {
		if err := reportedError(e.data); err != nil {
			return Reply{}, err
		}
		var chunk geminiReply
		if json.Unmarshal([]byte(e.data), &chunk) != nil {
			draft, _ := joinChunks(chunks, "")
			return draft, errBadEvent(d, events, position)
		}
		chunks = append(chunks, chunk)
	}
	return joinChunks(chunks, "")
}

// joinChunks takes the finish reason to assume if no chunk gives one.
func joinChunks(chunks []geminiReply, finishReason string) (Reply, error) {
	var parts []json.RawMessage
	var queries []string
	var token string
	for _, chunk := range chunks {
		if chunk.Feedback.BlockReason != "" {
			finishReason = "SAFETY"
		}
		for _, candidate := range chunk.Candidates[:min(1, len(chunk.Candidates))] {
			if finishReason == geminiGoesOn { // the next response has begun, and has yet to end
				finishReason, token = "", ""
			}
			parts, queries = append(parts, candidate.Content.Parts...), append(queries, candidate.Grounding.Queries...)
			finishReason, token = cmp.Or(candidate.FinishReason, finishReason), cmp.Or(candidate.ResumeToken, token)
		}
	}
	reply := Reply{Message: Message{Role: Assistant, Parts: joinText(geminiParts(parts))}, Usage: geminiUsage(chunks)}
	searched := func(part Part) bool { return strings.HasPrefix(part.Call.Name, "google_search") }
	if queries != nil && !slices.ContainsFunc(reply.serverCalls(), searched) {
		arguments := jsontext.With(nil, "queries", jsontext.Encode(slices.Compact(queries)))
		search := Part{Kind: CallPart, Call: &Call{Name: "google_search", Arguments: string(arguments), Server: true}}
		reply.Parts = slices.Insert(reply.Parts, 0, search)
	}
	if finishReason == geminiGoesOn && token != "" {
		reply.Finish, reply.ResumeToken = Paused, token
		return reply, nil
	}
	var err error
	reply.Finish, err = geminiFinish(finishReason)
	return reply, err
}

const geminiGoesOn = "CONTINUATION"

// geminiUsage adds up the responses of one reply. Within a response, each chunk's count replaces the one before.
func geminiUsage(chunks []geminiReply) Usage {
	var earlier, latest Usage
	ended := false
	for _, chunk := range chunks {
		if len(chunk.Candidates) > 0 {
			if ended {
				earlier, latest = earlier.plus(latest), Usage{}
			}
			ended = chunk.Candidates[0].FinishReason == geminiGoesOn
		}
		latest = cmp.Or(Usage{chunk.Usage.Prompt, chunk.Usage.Candidates + chunk.Usage.Thoughts}, latest)
	}
	return earlier.plus(latest)
}

func (u Usage) plus(more Usage) Usage { return Usage{u.Input + more.Input, u.Output + more.Output} }

// joinText joins the unsigned fragments that a stream cuts text into.
func joinText(parts []Part) []Part {
	var joined []Part
	var text strings.Builder
	for _, part := range parts {
		last := len(joined) - 1
		if last < 0 || part.Echo != nil || joined[last].Echo != nil || joined[last].Kind != part.Kind {
			joined = append(joined, part)
			text.Reset()
		}
		text.WriteString(part.Text)
		joined[len(joined)-1].Text = text.String()
	}
	return joined
}

func geminiFinish(reason string) (Finish, error) {
	switch reason {
	case "":
		return "", ErrCut
	case "STOP":
		return Finished, nil
	case "MAX_TOKENS", geminiGoesOn:
		return Truncated, nil
	case "SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "LANGUAGE", "ESCALATION", "MODEL_ARMOR":
		return Refused, nil
	case "MALFORMED_FUNCTION_CALL":
		return "", fmt.Errorf("the model wrote a call that the provider could not read (%s), so nothing was run; "+
			"run it again, or simplify the tool's schema", reason)
	default:
		return "", fmt.Errorf("the provider ended the reply with %s, so nothing was run; run it again", reason)
	}
}
