package provider

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"

	"roundtrip/internal/platform/jsontext"
)

// promptOf asks llama.cpp's server what its chat template makes of a request,
// and how that text splits into tokens. It gives nil if the server cannot say.
func (c *Client) promptOf(ctx context.Context, request string) []string {
	if c.settings.Dialect.Name() != "openai-chat" { // the only dialect that /apply-template reads
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	root := *c.base
	root.Path = strings.TrimSuffix(strings.TrimSuffix(root.Path, "/"), "/v1")
	ask := func(path, body, field string) json.RawMessage {
		response, _, err := c.exchange(ctx, http.MethodPost, address(&root, path, ""), body, nil)
		if err != nil {
			return nil
		}
		return jsontext.At(json.RawMessage(response.Body), field)
	}
	prompt := ask("apply-template", request, "prompt")
	if prompt == nil {
		return nil
	}
	order := jsontext.Encode(map[string]any{"model": c.settings.Model, "content": prompt, "add_special": true, "with_pieces": true})
	var pieces []string
	for _, token := range jsontext.Items(ask("tokenize", string(order), "tokens")) {
		pieces = append(pieces, pieceText(jsontext.At(token, "piece")))
	}
	return pieces
}

// pieceText spells a token that is only part of a character as its bytes.
func pieceText(piece json.RawMessage) string {
	var bytes []int
	if json.Unmarshal(piece, &bytes) != nil {
		return jsontext.Plain(piece)
	}
	var text strings.Builder
	for _, b := range bytes {
		fmt.Fprintf(&text, `\x%02X`, b)
	}
	return text.String()
}
