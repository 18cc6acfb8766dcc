package gateway

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim/wire"
)

// vet decides whether a request may go to the real model, and gives the most tokens that it could take.
// The bytes cannot be changed, so whatever does not fit is refused.
func (e *exchange) vet() (most int, _ *wire.Rejection) {
	fields, twice := fieldsOf([]byte(e.raw))
	wanted, named := strings.TrimPrefix(e.gate.Real.Model, "models/"), strings.TrimPrefix(jsontext.Plain(fields["model"]), "models/")
	switch {
	case !e.gate.Speaks(e.dialect):
		return 0, forbidden("This gateway passes bytes to %s unchanged, so it takes only the %s format.",
			e.gate.Real.Provider, dialectNamed(e.gate.Real.Dialect).Title())
	case twice != "":
		return 0, forbidden("The request has the field %s twice, and the provider might read either.", words.Line(twice, 60))
	case e.unread:
		return 0, e.fault
	case strings.TrimPrefix(e.request.Model, "models/") != wanted, named != "" && named != wanted,
		fields["models"] != nil, fields["fallbacks"] != nil:
		return 0, forbidden("This gateway passes requests only for the model %s.", e.gate.Real.Model)
	case e.proxy.Budget == nil:
		return 0, nil
	}
	reply, rejection := onBudget{e.raw, e.dialect, e.gate.Real.LimitField, e.proxy.Budget.LongestReply()}.vet(fields)
	size := len(e.raw)
	if e.follows != "" {
		size = max(size, len(e.dialect.EncodeRequest(e.request)))
	}
	return size/2 + reply, rejection
}

// onBudget is a request that the visitors' budget would pay for.
type onBudget struct {
	raw          string
	dialect      wire.Dialect
	limitField   string // the name under which this provider reads a reply's limit
	longestReply int
}

// vet keeps a visitor to what a run of their own could ask for: one reply of limited length,
// and nothing that is stored in the operator's account or billed apart from tokens.
func (b onBudget) vet(fields map[string]json.RawMessage) (replyTokens int, _ *wire.Rejection) {
	config, twice := fieldsOf(fields["generationconfig"])
	for _, name := range strings.Fields("background conversation prompt cachedcontent mcpservers container servicetier speed plugins") {
		if value := string(fields[name]); value != "" && value != "false" && value != `"auto"` {
			return 0, forbidden("The visitors' budget does not cover requests with the field %s. Use a key of your own for that.", name)
		}
	}
	for _, copies := range []json.RawMessage{fields["n"], config["candidatecount"]} {
		if (copies != nil && string(copies) != "1") || twice != "" {
			return 0, forbidden("The visitors' budget covers one reply to each request.")
		}
	}
	for _, tool := range jsontext.Items(fields["tools"]) {
		if kind := hostedKind(tool, b.dialect); kind != "" && !searches.MatchString(kind) {
			return 0, forbidden("The visitors' budget does not cover the provider's tool %s. Use a key of your own for that.", words.Line(kind, 60))
		}
	}
	return b.vetReplyLimit(fields)
}

// vetReplyLimit wants a limit that the provider will obey, and that the budget allows.
func (b onBudget) vetReplyLimit(fields map[string]json.RawMessage) (replyTokens int, _ *wire.Rejection) {
	limit := b.longestReply
	names := map[string][]string{
		anthropic: {"max_tokens"}, chat: {wire.LimitField, wire.OldLimitField},
		responses: {"max_output_tokens"}, gemini: {"maxOutputTokens", "max_output_tokens"},
	}[b.dialect.Name()]
	needsOldName := b.dialect.Name() == chat && b.limitField == wire.OldLimitField
	if needsOldName && jsontext.IsNull(jsontext.At([]byte(b.raw), wire.OldLimitField)) {
		return 0, forbidden("On the visitors' budget, set max_tokens to %d or less. This provider may ignore max_completion_tokens.", limit)
	}
	holder := json.RawMessage(b.raw)
	if b.dialect.Name() == gemini {
		holder = fields["generationconfig"]
	}
	if needsOldName {
		slices.Reverse(names) // so that the advice names the one that counts
	}
	tooLong := forbidden("On the visitors' budget a reply may have at most %d tokens. Set %s to that or less.", limit, names[0])
	for _, field := range jsontext.Fields(holder) {
		var asked int
		if !slices.Contains(names, field.Name) || jsontext.IsNull(field.Value) {
			continue
		}
		if json.Unmarshal(field.Value, &asked) != nil || asked < 1 || asked > limit {
			return 0, tooLong
		}
		replyTokens = max(replyTokens, asked)
	}
	if replyTokens == 0 {
		return 0, tooLong
	}
	return replyTokens, nil
}

// hostedKind names a tool that the provider would run, and is empty for the program's own.
func hostedKind(tool json.RawMessage, dialect wire.Dialect) string {
	fields, _ := fieldsOf(tool)
	if dialect.Name() == gemini {
		for name := range fields {
			if name != "functiondeclarations" && !searches.MatchString(name) {
				return name
			}
		}
	}
	if kind := jsontext.Plain(fields["type"]); kind != "function" && kind != "custom" {
		return kind
	}
	return ""
}

// fieldsOf reads an object as the most lenient provider would, ignoring case and underscores. It names a field that comes twice.
func fieldsOf(object json.RawMessage) (fields map[string]json.RawMessage, twice string) {
	fields, seen := map[string]json.RawMessage{}, map[string]bool{}
	for _, field := range jsontext.Fields(object) {
		name := strings.ToLower(strings.ReplaceAll(field.Name, "_", ""))
		if seen[name] {
			twice = field.Name
		}
		if seen[name] = true; !jsontext.IsNull(field.Value) {
			fields[name] = field.Value
		}
	}
	return fields, twice
}

func forbidden(format string, arguments ...any) *wire.Rejection {
	return &wire.Rejection{Status: http.StatusForbidden, Message: fmt.Sprintf(format, arguments...)}
}
