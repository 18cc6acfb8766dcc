package stage

import "regexp"

// Patterns and not lexers, since most of what is coloured is a fragment or cut off. Chroma marks the keys' colons and the commas
// of a piece of JSON as errors, and its lexers add 7 ms to the start of the server and of every sandbox worker.
var (
	jsonToken = regexp.MustCompile(
		`(?P<key>"(?:[^"\\\n]|\\.)*" ?:)|(?P<string>"(?:[^"\\\n]|\\.)*")|(?P<literal>-?\b\d[\d.eE+-]*|\b(?:true|false|null)\b)`)
	goToken = codeToken(`//.*`, "`[^`]*`",
		`break|case|continue|default|defer|else|false|for|func|go|if|nil|range|return|switch|true|var`)
	pythonToken = codeToken(`#.*`, `(?:\b[bfr]{1,2})?(?:"""(?s:.*?)"""|'''(?s:.*?)''')|\b[bfr]{1,2}(?:`+quoted+`)`,
		`False|None|True|and|as|assert|async|await|break|class|continue|def|del|elif|else|except|finally|for|from|global|if|import|in|`+
			`is|lambda|not|or|pass|raise|return|try|while|with|yield`)
)

const quoted = `"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`

func codeToken(comment, otherStrings, keywords string) *regexp.Regexp {
	return regexp.MustCompile(`(?P<comment>` + comment + `)|(?P<string>` + otherStrings + `|` + quoted + `)|(?P<keyword>\b(?:` + keywords +
		`)\b)|(?P<literal>\b\d[\w.]*)`)
}

// Go colours source text.
func Go(source string) []Span { return colour(goToken, source) }

// Python colours source text, Starlark's too.
func Python(source string) []Span { return colour(pythonToken, source) }

// colour gives each token the name of its group as a class.
func colour(token *regexp.Regexp, text string) []Span {
	var spans []Span
	done := 0
	for _, match := range token.FindAllStringSubmatchIndex(text, -1) {
		group := 1
		for match[2*group] < 0 {
			group++
		}
		spans = append(spans, Span{Text: text[done:match[0]]}, Span{Text: text[match[0]:match[1]], Class: token.SubexpNames()[group]})
		done = match[1]
	}
	return append(spans, Span{Text: text[done:]})
}
