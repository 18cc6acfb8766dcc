package export

import (
	"bytes"
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/a-h/templ"
	"golang.org/x/net/html"
)

// link is what becomes of an address on the server.
type link struct {
	address     string // "" if there is nowhere to go
	needsServer bool   // say so beside its words
}

// render draws a page and moves its addresses. Components and lesson prose thus link as they do on the
// server, and need not know where they will stand. In a frame, a link that leaves the page opens a new tab.
func render(ctx context.Context, page templ.Component, framed bool, move func(*url.URL) link) ([]byte, error) {
	var drawn, out bytes.Buffer
	if err := page.Render(ctx, &drawn); err != nil {
		return nil, err
	}
	tokens, noteDue := html.NewTokenizer(&drawn), false
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() { // the only error is the end
		raw := tokens.Raw()
		if noteDue && string(raw) == "</a>" {
			out.WriteString(" (needs the server)")
			noteDue = false
		}
		if string(raw) == "<noscript>" { // the tokenizer would take what it holds for text, links and all
			tokens.NextIsNotRawText()
		}
		opens := kind == html.StartTagToken || kind == html.SelfClosingTagToken
		if hasAddress := bytes.Contains(raw, []byte(" href=")) || bytes.Contains(raw, []byte(" src=")); !opens || !hasAddress {
			out.Write(raw)
			continue
		}
		tag := tokens.Token()
		noteDue = moveAddress(&tag, framed, move) || noteDue
		out.WriteString(tag.String())
	}
	return out.Bytes(), nil
}

func moveAddress(tag *html.Token, framed bool, move func(*url.URL) link) (needsServer bool) {
	i := slices.IndexFunc(tag.Attr, func(attribute html.Attribute) bool { return attribute.Key == "href" || attribute.Key == "src" })
	if i < 0 {
		return false
	}
	target, err := url.Parse(tag.Attr[i].Val)
	if err != nil || (target.Host == "" && target.Path == "") { // a place on this page
		return false
	}
	moved := link{address: tag.Attr[i].Val}
	if target.Host == "" && strings.HasPrefix(target.Path, "/") {
		moved = move(target)
	}
	if tag.Attr[i].Val = moved.address; moved.address == "" {
		tag.Attr = slices.Delete(tag.Attr, i, i+1)
	} else if framed && tag.Data == "a" {
		tag.Attr = append(tag.Attr, html.Attribute{Key: "target", Val: "_blank"})
	}
	return moved.needsServer && tag.Data == "a"
}
