package prose

import (
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// Definer looks a term up. The address is "" for one that it does not know.
type Definer func(term string) (address, meaning string)

var definerKey = parser.NewContextKey()

const termAttribute = "term"

// A term is written [[term]], or [[other words|term]].
var termPattern = regexp.MustCompile(`^\[\[([^\[\]|\n]+)(?:\|([^\[\]|\n]+))?\]\]`)

type termParser struct{}

func (termParser) Trigger() []byte { return []byte{'['} }

func (termParser) Parse(_ ast.Node, reader text.Reader, context parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	match := termPattern.FindSubmatch(line)
	if match == nil {
		return nil
	}
	reader.Advance(len(match[0]))
	words, term := ast.NewTextSegment(text.NewSegment(segment.Start+2, segment.Start+2+len(match[1]))), string(match[1])
	if match[2] != nil {
		term = string(match[2])
	}
	words.SetAttributeString(termAttribute, term)
	define, _ := context.Get(definerKey).(Definer)
	if define == nil {
		return words
	}
	address, meaning := define(term)
	if address == "" {
		return words
	}
	link := ast.NewLink()
	link.Destination, link.Title = []byte(address), []byte(meaning)
	link.SetAttributeString("class", "term")
	link.AppendChild(link, words)
	return link
}
