package main

import (
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/testkit"
)

// markup is at once a formula, a way out of either kind of quotes, an element, a script's link and a terminal's
// command. Its number tells the field. It is short, since names are.
const markup = "=%[1]d\"zq'zq <zq%[1]d>[a](javascript:zq)\x1b[8m"

var (
	plantedElement = regexp.MustCompile(`<zq(\d+)>`)
	placeholder    = regexp.MustCompile(`«([^»]+)»`)
)

// plants hands out markup for fields, and notes where each shows as text.
type plants struct {
	t      *testing.T
	fields []string
	shown  map[string][]string // the fields, by the kind of place
}

func (p *plants) in(field string) string {
	if !slices.Contains(p.fields, field) {
		p.fields = append(p.fields, field)
	}
	return fmt.Sprintf(markup, slices.Index(p.fields, field))
}

// fill plants markup, with a second line, in place of each «field» within the quotes of JSON, YAML or Starlark.
func (p *plants) fill(text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(field string) string {
		quoted := jsontext.Encode(p.in(strings.Trim(field, "«»")) + "\n<zq>")
		return string(quoted[1 : len(quoted)-1])
	})
}

func (p *plants) note(place, text string) {
	for _, match := range plantedElement.FindAllStringSubmatch(text, -1) {
		if n, _ := strconv.Atoi(match[1]); !slices.Contains(p.shown[place], p.fields[n]) {
			p.shown[place] = append(p.shown[place], p.fields[n])
		}
	}
}

// wantShown fails the test unless every field whose name starts with a prefix was read as text in that kind of place.
func (p *plants) wantShown(place string, prefixes ...string) {
	p.t.Helper()
	for _, prefix := range prefixes {
		fields := slices.DeleteFunc(slices.Clone(p.fields), func(field string) bool { return !strings.HasPrefix(field, prefix) })
		if len(fields) == 0 {
			p.t.Errorf("no field starts with %q", prefix)
		}
		for _, field := range fields {
			if !slices.Contains(p.shown[place], field) {
				p.t.Errorf("no %s shows the markup in %q, so it is untested there", place, field)
			}
		}
	}
}

// read takes a sight as the program that opens it would.
func (p *plants) read(s sight) (err error) {
	place, _, _ := strings.Cut(s.from, " ")
	if place != "export" && place != "socket" {
		place = "page"
	}
	switch s.mediaType {
	case "text/html":
		return p.readHTML(place, s.body)
	case "application/json", "application/x-ndjson":
		return p.readFragments(place, s.body)
	case "image/svg+xml":
		err = p.readSVG(s.body)
	case "text/csv":
		err = p.readCSV(s.body)
	case "terminal":
		p.note("terminal", s.body)
	case "text/plain":
		if strings.HasSuffix(s.from, ".mmd") && strings.Contains(s.body, "<zq") {
			return errors.New("the diagram holds an element, which Mermaid would draw")
		}
	case "text/x-python": // readPython takes them all at once
	default:
		return nil
	}
	if at := strings.IndexByte(s.body, '\x1b'); at >= 0 {
		return fmt.Errorf("a terminal would obey %s", around(s.body, at))
	}
	return err
}

func around(text string, at int) string {
	return strconv.Quote(text[max(0, at-120):min(len(text), at+60)])
}

func (p *plants) readHTML(place, page string) error {
	if at := strings.Index(page, "<zq"); at >= 0 { // also within a textarea, a title, a script or a comment
		return fmt.Errorf("nothing escapes %s", around(page, at))
	}
	for tokens := html.NewTokenizer(strings.NewReader(page)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		if token.Type == html.TextToken {
			p.note(place, token.Data)
		}
		for _, attribute := range token.Attr {
			if err := checkAttribute(attribute.Key, attribute.Val); err != nil {
				return err
			}
			if attribute.Key == "value" || attribute.Key == "alt" {
				p.note(place, attribute.Val)
			}
		}
	}
	return nil
}

var scriptAddress = regexp.MustCompile(`(?i)^(javascript|vbscript|data:text)`)

func checkAttribute(name, value string) error {
	isAddress := slices.Contains([]string{"href", "src", "action", "formaction", "data"}, name)
	if strings.Contains(name, "zq") || isAddress && scriptAddress.MatchString(strings.Join(strings.Fields(value), "")) {
		return fmt.Errorf("it has the attribute %s=%q", name, value)
	}
	return nil
}

// readFragments reads the fields of JSON that the pages' scripts put into a page.
func (p *plants) readFragments(place, lines string) error {
	for decoder := json.NewDecoder(strings.NewReader(lines)); decoder.More(); {
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return err
		}
		var message struct {
			HTML, Draft string
			Parts       map[string]string
		}
		_ = json.Unmarshal(value, &message) // other shapes hold no HTML
		if err := p.readHTML(place, fmt.Sprint(message)); err != nil {
			return err
		}
	}
	return nil
}

func (p *plants) readSVG(picture string) error {
	for decoder := xml.NewDecoder(strings.NewReader(picture)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return p.readHTML("diagram", picture)
		} else if err != nil {
			return fmt.Errorf("after %v: %w", token, err)
		}
	}
}

func (p *plants) readCSV(file string) error {
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(file, "\ufeff"))).ReadAll()
	for _, cell := range slices.Concat(rows...) {
		p.note("page", cell) // some of a roster's columns show nowhere else
		if p.note("spreadsheet", cell); strings.HasPrefix(strings.TrimSpace(cell), "=") {
			return fmt.Errorf("a spreadsheet would run %q", cell)
		}
	}
	return err
}

// pythonReader prints the strings of each program, and fails on one that does not parse or has markup as code.
const pythonReader = `
import ast, json, sys
for name, source in json.load(sys.stdin).items():
    for node in ast.walk(ast.parse(source, name)):
        if isinstance(node, ast.Constant):
            print(ascii(node.value))
        assert not (isinstance(node, ast.Name) and node.id == "zq"), name
`

func (p *plants) readPython(sights []sight) (ran bool) {
	if _, err := exec.LookPath("python3"); err != nil {
		missing(p.t, "the check of markup in generated programs, which needs python3")
		return false
	}
	programs := map[string]string{}
	for _, s := range sights {
		if s.mediaType == "text/x-python" {
			programs[s.from] = s.body
		}
	}
	python := exec.Command("python3", "-c", pythonReader)
	python.Stdin = strings.NewReader(string(jsontext.Encode(programs)))
	done := finish(p.t, python)
	if done.code != 0 {
		p.t.Errorf("Python says: %s", done.stderr)
	}
	p.note("program", done.stdout)
	return true
}

// The readers must be able to fail.
func TestMarkupThatWasNotEscapedIsNoticed(t *testing.T) {
	t.Parallel()
	p := &plants{t: t, shown: map[string][]string{}}
	planted := p.in("field")
	quotesLeft := strings.NewReplacer("<", "&lt;", ">", "&gt;").Replace(planted)
	for _, s := range []sight{
		{"", "text/html", "<textarea>" + planted},
		{"", "text/html", `<a title="` + quotesLeft + `">`},
		{"", "text/html", `<a title='` + quotesLeft + `'>`},
		{"", "text/html", `<a href=" java&#115;cript:zq">`},
		{"", "application/json", string(jsontext.Encode(fields{"parts": fields{"poll": planted}}))},
		{"", "image/svg+xml", "<svg><text>a & b</text></svg>"},
		{"", "text/csv", "a,=1"},
		{"", "terminal", planted},
	} {
		if p.read(s) == nil {
			t.Errorf("%q passes as %s", s.body, s.mediaType)
		}
	}
	testkit.Must(t, p.read(sight{"", "text/html", html.EscapeString(planted)}))
	p.wantShown("page", "field")
}
