package quota

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"roundtrip/internal/platform/words"
)

// Lifetime is how long an anonymous visitor's run is kept without a new step.
type Lifetime time.Duration

const day = 24 * time.Hour

// The default outlasts an academic year.
const (
	Forever         Lifetime = 0
	DefaultLifetime          = Lifetime(365 * day)
)

// ParseLifetime reads "90d", "12h" or "never". Nothing at all means the default.
func ParseLifetime(text string) (Lifetime, error) {
	number, inDays := strings.CutSuffix(text, "d")
	days, notDays := strconv.ParseUint(number, 10, 16)
	span, notASpan := time.ParseDuration(text)
	switch {
	case text == "":
		return DefaultLifetime, nil
	case text == "never":
		return Forever, nil
	case inDays && notDays == nil && days > 0:
		return Lifetime(time.Duration(days) * day), nil
	case notASpan == nil && span >= time.Second:
		return Lifetime(span), nil
	default:
		return 0, fmt.Errorf("%q is not a time for runs to expire after; write it like 90d, 12h or never", words.Clip(text, 40))
	}
}

// String writes the span in the largest unit that fits it exactly.
func (l Lifetime) String() string {
	switch span := time.Duration(l); {
	case span%day == 0:
		return words.Count(int(span/day), "day")
	case span%time.Hour == 0:
		return words.Count(int(span/time.Hour), "hour")
	case span%time.Minute == 0:
		return words.Count(int(span/time.Minute), "minute")
	default:
		return words.Count(int(span/time.Second), "second")
	}
}
