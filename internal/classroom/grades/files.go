package grades

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"roundtrip/internal/assess"
	"roundtrip/internal/classroom/roster"
	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/refuse"
)

// Points writes a score as every file and page shows it.
func Points(points float64) string { return strconv.FormatFloat(rounded(points), 'f', -1, 64) }

func (r Row) entry() roster.Entry { return *cmp.Or(r.Entry, &roster.Entry{}) }

func (r Row) points() (cells []string) {
	for _, score := range r.Scores {
		cells = append(cells, Points(score.Points))
	}
	return append(cells, Points(r.PartPoints))
}

// Canvas drops a column with such words in its title, and takes a number in brackets for an assignment's id.
var (
	reservedByCanvas = regexp.MustCompile(`(?i)(current|final|override)\s+(score|points|grade|status)`)
	canvasID         = regexp.MustCompile(`\((\d+)\)`)
)

func (b *Book) titles() (titles []string) {
	taken := []string{"student", "id", "section", "total", "taking part", "id number", "email address"}
	for _, work := range b.Work {
		title := canvasID.ReplaceAllString(reservedByCanvas.ReplaceAllString(work.Outline.Title, "$1-$2"), "[$1]")
		if slices.Contains(taken, strings.ToLower(title)) {
			title += " [" + work.Lesson + "]"
		}
		titles, taken = append(titles, title), append(taken, strings.ToLower(title))
	}
	return append(titles, "Taking part")
}

// File writes the grades in a format. A platform's file may be for only one column.
func (b *Book) File(format, only string, lessons *lesson.Course, now time.Time) ([]byte, error) {
	platform, known := map[string]Platform{"canvas": b.Canvas(), "moodle": b.Moodle()}[format]
	switch {
	case known:
		file, err := platform.File(only, now)
		if err != nil {
			return nil, err
		}
		return file.CSV(), nil
	case only != "":
		return nil, refuse.Invalidf("only goes with the formats canvas and moodle")
	case format == "plain":
		return b.Plain(), nil
	case format == "questions":
		return b.ByQuestion(lessons.Lessons), nil
	default:
		return nil, refuse.Invalidf("format is plain, questions, canvas or moodle")
	}
}

// Plain has a row for each student.
func (b *Book) Plain() []byte {
	rows := [][]string{slices.Concat([]string{"Student", "ID number", "Email address"}, b.titles(), []string{"Total"})}
	for _, row := range b.Rows {
		rows = append(rows, slices.Concat([]string{row.Called(), row.entry().Number, row.entry().Email}, row.points(), []string{Points(row.Total)}))
	}
	return write(byteOrderMark, rows)
}

// ByQuestion has a row for each question that a student has tried, in some lessons.
func (b *Book) ByQuestion(lessons []*lesson.Lesson) []byte {
	rows := [][]string{{"Student", "ID number", "Lesson", "Question", "Asked", "Tries", "First answer", "First right", "Ever right", "First tried"}}
	yesNo := map[bool]string{true: "yes", false: "no"}
	for _, row := range b.Rows {
		for _, l := range lessons {
			for _, question := range slices.Concat(l.Predictions(), l.Questions) {
				tries := row.triesAt(l, question)
				if tries == nil {
					continue
				}
				first, ever := yesNo[tries[0].Correct], false
				for _, try := range tries {
					ever = ever || try.Correct
				}
				if question.Format().SelfRated {
					first = "self-rated"
				}
				rows = append(rows, []string{row.Called(), row.entry().Number, l.Slug, question.ID, question.Ask, fmt.Sprint(len(tries)),
					assess.Describe(question, tries[0].Chosen), first, yesNo[ever], tries[0].Created.In(b.Location()).Format(time.RFC3339)})
			}
		}
	}
	return write(byteOrderMark, rows)
}
