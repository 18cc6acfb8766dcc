package transcript

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
)

const hiddenKey = "[key hidden]"

// Each pattern starts with fixed text, which keeps the search of a large file fast.
// The quotes may be escaped any number of times, since logs hold JSON within JSON.
var (
	// Keys that say what they are.
	prefixedKeys = compile(
		`sk-[\w-]{20,}`, `sk_live_\w{16,}`, `sk_test_\w{16,}`, `rk_live_\w{16,}`, `gsk_\w{20,}`, `xai-\w{20,}`, `hf_[A-Za-z0-9]{30,}`,
		`tvly-[\w-]{20,}`,
		`AIza[\w-]{30,}`, `ya29\.[\w-]{20,}`, `AKIA[A-Z0-9]{16}`, `ASIA[A-Z0-9]{16}\b`, `gh[pousr]_\w{20,}`, `github_pat_\w{20,}`,
		`glpat-[\w-]{20,}`,
		`xox[abeprs]-[\w-]{10,}`, `npm_[A-Za-z0-9]{30,}`, `pypi-AgE[\w-]{30,}`, `eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}`,
		`-----BEGIN [A-Z ]*PRIVATE KEY-----(?:[\w+/= ]|\\+[nr/])+-----END [A-Z ]*PRIVATE KEY-----`,
	)
	// Values that the name before them gives away, as in a header, a setting or a HAR's list of headers.
	namedKeys = compile(
		`Bearer `+keyValue, `bearer `+keyValue, `_KEY`+assigned, `_TOKEN`+assigned, `_SECRET`+assigned, `PASSWORD`+assigned,
		`api[_-]?[kK]ey`+assigned, `Api-Key`+assigned, `API-Key`+assigned, `access_token`+assigned, `_secret`+assigned,
		`secret_access_key`+assigned,
		`://[\w.%+-]*:([\w.%+!$*~=-]{8,})@`, // a password within an address
	)
)

const (
	keyValue = `((?:[\w+/=~-]|\.\w|\\+/){16,})`
	assigned = `(?:",\s*"value)?[\\"']*\s*[:=]\s*[\\"']*` + keyValue
)

func compile(patterns ...string) []*regexp.Regexp {
	compiled := make([]*regexp.Regexp, len(patterns))
	for i, pattern := range patterns {
		compiled[i] = regexp.MustCompile(pattern)
	}
	return compiled
}

// keys are the likely keys that a file has shown so far. Each is hidden wherever it occurs, with or without its name.
type keys map[string]bool

func keysIn(text []byte) keys {
	found := keys{}
	for _, pattern := range prefixedKeys {
		for _, at := range pattern.FindAllIndex(text, -1) {
			// Words joined by hyphens, as in sk-learn-for-absolute-beginners, are no key.
			key := string(text[at[0]:at[1]])
			if startsWord(text[:at[0]]) && (strings.ContainsAny(key, digits) || key != strings.ToLower(key) || strings.Count(key, "-") < 4) {
				found[key] = true
			}
		}
	}
	for _, pattern := range namedKeys {
		for _, match := range pattern.FindAllSubmatch(text, -1) {
			// Without digits it is a variable or a placeholder, and with nothing else, a number.
			if value := string(match[1]); strings.ContainsAny(value, digits) && strings.Trim(value, digits+".eE+-") != "" && value[0] != '/' {
				found[value] = true
			}
		}
	}
	return found
}

const digits = "0123456789"

var wordBreak = regexp.MustCompile(`(^|[^A-Za-z0-9]|\\[nrt]|\\u[0-9a-fA-F]{4}|%[0-9A-F]{2})$`)

func startsWord(before []byte) bool {
	return wordBreak.Match(before[max(0, len(before)-7):])
}

// replacer tries long keys first, since one may begin with another.
func (k keys) replacer() *strings.Replacer {
	var pairs []string
	for _, key := range slices.SortedFunc(maps.Keys(k), func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }) {
		pairs = append(pairs, key, hiddenKey)
	}
	return strings.NewReplacer(pairs...)
}

// mask hides the keys in text that has only now come to light, and those seen before.
func (k keys) mask(text string) string {
	if maps.Copy(k, keysIn([]byte(text))); len(k) == 0 {
		return text
	}
	return k.replacer().Replace(text)
}

func (k keys) maskAll(ctx context.Context, documents []document) error {
	for _, d := range documents {
		if maps.Copy(k, keysIn(d.raw)); ctx.Err() != nil {
			return ctx.Err()
		}
	}
	replacer := k.replacer()
	for i, d := range documents {
		if len(k) > 0 {
			masked := bytes.NewBuffer(make([]byte, 0, len(d.raw)))
			_, _ = replacer.WriteString(masked, string(d.raw)) // a buffer takes everything
			documents[i] = documentOf(masked.Bytes(), d.place)
		}
		documents[i].masked = true
	}
	return nil
}
