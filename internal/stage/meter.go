package stage

import (
	"maps"
	"slices"

	"roundtrip/internal/sim/wire"
)

// Meter is the size of the context.
type Meter struct {
	Tokens  int
	Counted bool // by the provider, and so no estimate
	Unseen  int  // what the provider counts beyond our cards
	Shares  []Share
}

// Share is one author's part of the context, as a place on a bar 1000 long.
type Share struct {
	Author       Author
	Start, Width int
}

// modelContext tallies what the model has before it.
type modelContext struct {
	pieces   int
	results  int // among those pieces
	sent     map[Author]int
	preamble []string // the texts of the system prompt and the tool list
	written  int
	counted  wire.Usage
	unseen   int // as of the latest count, so that the estimate for the next request does not fall below it
}

// unsent gives those pieces of a preamble that the model has not had yet. A chained request may repeat some, and add others.
func (c *modelContext) unsent(preamble []Piece) []Piece {
	fresh := slices.DeleteFunc(preamble, func(piece Piece) bool { return slices.Contains(c.preamble, piece.Text) })
	for _, piece := range fresh {
		c.preamble = append(c.preamble, piece.Text)
	}
	return fresh
}

func (c *modelContext) meter() Meter {
	tokens := map[Author]int{}
	maps.Copy(tokens, c.sent)
	tokens[Model] += c.written
	seen := 0
	for _, count := range tokens {
		seen += count
	}
	meter := Meter{Tokens: seen + c.unseen, Counted: c.counted.Input > 0}
	if meter.Counted {
		meter.Tokens = c.counted.Input + c.counted.Output
		c.unseen = max(0, meter.Tokens-seen)
	}
	meter.Unseen, tokens[Provider] = c.unseen, c.unseen
	before, whole := 0, seen+c.unseen
	for _, author := range []Author{Harness, You, Model, World, Provider} {
		if count := tokens[author]; count > 0 {
			meter.Shares = append(meter.Shares, Share{author, 1000 * before / whole, max(4, 1000*count/whole-4)})
			before += count
		}
	}
	return meter
}
