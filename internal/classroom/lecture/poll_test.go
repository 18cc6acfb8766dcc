package lecture_test

import (
	"testing"

	"roundtrip/internal/classroom/lecture"
)

func TestOnlyAStarThatIsNotMarkdownMarksARightOption(t *testing.T) {
	for line, want := range map[string]lecture.Option{
		"*Yes":               {Text: "Yes", Right: true},
		" * Yes*":            {Text: "Yes*", Right: true},
		"* **bold**":         {Text: "**bold**", Right: true},
		"***bold**":          {Text: "**bold**", Right: true},
		"*It is *very* slow": {Text: "It is *very* slow", Right: true},
		"*2 * 3":             {Text: "2 * 3", Right: true},
		"*2*3":               {Text: "2*3", Right: true},
		"*count(*)":          {Text: "count(*)", Right: true},
		"*`rm a*`":           {Text: "`rm a*`", Right: true},
		"**like this**":      {Text: "**like this**"},
		"**Never**, I think": {Text: "**Never**, I think"},
		"**un**likely":       {Text: "**un**likely"},
		"*italic*":           {Text: "*italic*"},
		"*Ça* va":            {Text: "*Ça* va"},
		"***both***":         {Text: "***both***"},
		"**kwargs":           {Text: "**kwargs"},
	} {
		poll, err := lecture.MakePoll("Which?", line+"\nAnother")
		if err != nil || poll.Options[0] != want || poll.Keyed != want.Right {
			t.Errorf("%q is read as %+v (%v)", line, poll.Options[0], err)
		}
	}
}
