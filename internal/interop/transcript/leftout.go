package transcript

import (
	"fmt"
	"maps"
	"slices"

	"roundtrip/internal/platform/words"
)

// leftOut counts what a file holds and its runs do not show, by a few words for each kind of thing.
type leftOut map[string]int

// note takes such words as "block" and "hologram".
func (l leftOut) note(thing, kind string) {
	if kind == "" {
		l[thing+" without a type"]++
	} else {
		l[thing+" “"+words.Line(kind, 40)+"”"]++
	}
}

func (l leftOut) String() string {
	var named []string
	for _, what := range slices.Sorted(maps.Keys(l))[:min(len(l), maxWarnings)] {
		named = append(named, fmt.Sprintf("%s (%s)", what, words.Count(l[what], "time")))
	}
	if more := len(l) - len(named); more > 0 {
		named = append(named, words.Count(more, "other kind"))
	}
	return "The file holds more than the steps show. Left out: " + words.List(named, "and") + "."
}
