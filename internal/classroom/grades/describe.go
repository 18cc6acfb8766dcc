package grades

import (
	"fmt"
	"strings"
	"time"

	"roundtrip/internal/class"
)

// CountingWords says what earns a self-check's points.
func CountingWords(counting class.Counting) string {
	switch counting {
	case class.FirstTry:
		return "A lesson's points go for the self-check questions that are right at the first try."
	case class.BestTry:
		return "A lesson's points go for the self-check questions that are right at any try."
	default:
		return "A lesson's points go for trying every question of its self-check, right or wrong."
	}
}

func titleOf(work class.Assignment) string {
	if work.Outline == nil {
		return "“" + work.Lesson + "”"
	}
	return "“" + work.Outline.Title + "”"
}

func dateWords(due time.Time, room class.Classroom) string {
	if due.IsZero() {
		return "none"
	}
	return due.In(room.Location()).Format("2 Jan 2006, 15:04 MST")
}

// describeHomework has a sentence for each difference, and is empty if there is none.
func describeHomework(room class.Classroom, next class.Homework) string {
	var sentences []string
	say := func(differs bool, format string, arguments ...any) {
		if differs {
			sentences = append(sentences, fmt.Sprintf(format, arguments...))
		}
	}
	for _, work := range room.Assignments {
		_, kept := next.Assignment(work.Lesson)
		say(!kept, "%s is no longer assigned.", titleOf(work))
	}
	for _, work := range next.Assignments {
		old, assigned := room.Assignment(work.Lesson)
		title := titleOf(work)
		say(!assigned, "%s is assigned.", title)
		say(assigned && !work.Outline.Equal(old.Outline), "%s is graded by its present version.", title)
		say(!work.Due.Equal(old.Due), "Due date of %s: %s.", title, dateWords(work.Due, room))
		say(work.Points != old.Points, "Points for %s: %s.", title, Points(work.Points))
		say(work.LabPoints != old.LabPoints, "Points for the labs of %s: %s.", title, Points(work.LabPoints))
	}
	say(next.Rules.Counting != room.Rules.Counting, "%s", CountingWords(next.Rules.Counting))
	say(next.Rules.LatePercent != room.Rules.LatePercent, "Late work earns %s%%.", Points(next.Rules.LatePercent))
	say(next.Rules.PartPoints != room.Rules.PartPoints, "Points for taking part: %s.", Points(next.Rules.PartPoints))
	return strings.Join(sentences, " ")
}
