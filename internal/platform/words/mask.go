package words

import (
	"net/url"
	"slices"
	"strings"
)

const (
	// Local servers take placeholder keys such as "ollama". Masking those would
	// garble honest replies and protect nothing.
	shortestRealKey = 8
	hiddenKey       = "[key hidden]"
)

// Mask hides real keys in text, also where JSON or a URL has escaped them, or a stream has split them.
func Mask(text string, keys ...string) string {
	for _, key := range keys {
		if len(key) < shortestRealKey {
			continue
		}
		for _, spelling := range slices.Compact([]string{strings.ReplaceAll(key, "/", `\/`), key, url.QueryEscape(key)}) {
			text = strings.ReplaceAll(text, spelling, hiddenKey)
			if strings.Contains(text, "data:") || strings.HasPrefix(text, "[") { // events, or Gemini's list of them
				text = maskPieces(text, spelling)
			}
		}
	}
	return text
}

// piece is a stretch of a text, and what to put there.
type piece struct {
	start, end int
	instead    string
}

// maskPieces finds a key that a model wrote token by token, which would be whole again once the stream is decoded.
func maskPieces(stream, key string) string {
	var cuts []piece
	for _, pieces := range stringsByName(stream) {
		cuts = append(cuts, piecesOf(key, stream, pieces)...)
	}
	if cuts == nil {
		return stream
	}
	slices.SortFunc(cuts, func(a, b piece) int { return a.start - b.start })
	var masked strings.Builder
	at := 0
	for _, cut := range cuts {
		masked.WriteString(stream[at:cut.start] + cut.instead)
		at = cut.end
	}
	return masked.String() + stream[at:]
}

// stringsByName finds the strings that follow a name in JSON. In every dialect, the pieces of one text share their name.
func stringsByName(stream string) map[string][]piece {
	found := map[string][]piece{}
	for at := 0; at < len(stream); {
		before, after, more := strings.Cut(stream[at:], `":`)
		if !more {
			break
		}
		value, isString := strings.CutPrefix(strings.TrimLeft(after, " "), `"`)
		if at = len(stream) - len(value); !isString {
			continue
		}
		name, start := before[strings.LastIndexByte(before, '"')+1:], at
		for ; at < len(stream) && stream[at] != '"'; at++ {
			if stream[at] == '\\' {
				at++
			}
		}
		found[name] = append(found[name], piece{start: start, end: min(at, len(stream))})
		at++
	}
	return found
}

// piecesOf gives the stretches that spell the key when the pieces are joined. The first of each takes the mask.
func piecesOf(key, stream string, pieces []piece) (cuts []piece) {
	var joined strings.Builder
	for _, p := range pieces {
		joined.WriteString(stream[p.start:p.end])
	}
	for before := range strings.SplitAfterSeq(joined.String(), key) {
		if !strings.HasSuffix(before, key) {
			break
		}
		_, pieces = take(pieces, len(before)-len(key))
		var spelling []piece
		spelling, pieces = take(pieces, len(key))
		spelling[0].instead = hiddenKey
		cuts = append(cuts, spelling...)
	}
	return cuts
}

// take splits pieces after so many bytes.
func take(pieces []piece, bytes int) (taken, rest []piece) {
	for bytes > 0 {
		first := &pieces[0]
		size := min(bytes, first.end-first.start)
		if size > 0 {
			taken = append(taken, piece{start: first.start, end: first.start + size})
		}
		if bytes, first.start = bytes-size, first.start+size; first.start == first.end {
			pieces = pieces[1:]
		}
	}
	return taken, pieces
}
