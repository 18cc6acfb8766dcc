// Package search finds words in a course.
package search

import (
	"slices"
	"strings"

	"roundtrip/internal/lesson"
	"roundtrip/internal/lesson/prose"
)

// Hit is a page that holds every word of a search, with the passage that holds the most.
type Hit struct {
	Lesson  *lesson.Lesson
	Page    *lesson.Page
	Passage string

	score int
}

// Words splits a search into the words to look for, each with its other forms, the longest first.
func Words(query string) []string {
	all := slices.Concat(formsIn(query)...)
	slices.SortStableFunc(all, func(a, b string) int { return len(b) - len(a) })
	return all
}

// formsIn gives, for each word, the texts that count as finding it. Plurals and "-ing" are cut.
func formsIn(query string) (all [][]string) {
	for word := range strings.FieldsSeq(strings.ToLower(query)) {
		if word = strings.Trim(word, `"'“”?!.,`); word != "" && len(all) < 12 {
			all = append(all, formsOf(word))
		}
	}
	return all
}

func formsOf(word string) []string {
	for _, ending := range []string{"ies", "ied", "ying", "y", "ing", "s"} {
		stem, cut := strings.CutSuffix(word, ending)
		switch {
		case !cut || len(stem) < 3:
		case ending == "ing" || ending == "s":
			return []string{stem}
		default: // the bare stem of "retry" would also find "retrieval"
			return []string{stem + "y", stem + "ies", stem + "ied"}
		}
	}
	return []string{word}
}

func countIn(text string, wanted [][]string) (found int) {
	text = strings.ToLower(text)
	for _, forms := range wanted {
		if slices.ContainsFunc(forms, func(form string) bool { return strings.Contains(text, form) }) {
			found++
		}
	}
	return found
}

// Find looks through prose, captions and recaps, best first. Questions are left out, since they would give keys away.
func Find(c *lesson.Course, query string) (terms []lesson.Term, hits []Hit) {
	wanted := formsIn(query)
	if wanted == nil {
		return nil, nil
	}
	terms = slices.DeleteFunc(c.Glossary(), func(term lesson.Term) bool { return countIn(term.Term, wanted) < len(wanted) })
	for _, lesson := range c.Lessons {
		for _, page := range lesson.Pages {
			passages, titles := passagesOf(lesson, page), lesson.Title+" "+page.Title
			if countIn(titles+" "+strings.Join(passages, " "), wanted) < len(wanted) {
				continue
			}
			hit := Hit{Lesson: lesson, Page: page, score: 3 * countIn(titles, wanted)}
			most := -1
			for _, passage := range passages {
				found := countIn(passage, wanted)
				if hit.score += found / len(wanted); found > most {
					hit.Passage, most = passage, found
				}
			}
			hits = append(hits, hit)
		}
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return b.score - a.score })
	return terms, hits
}

func passagesOf(l *lesson.Lesson, page *lesson.Page) []string {
	texts := []string{page.Before, page.After}
	if page.Scenario != nil {
		for _, caption := range page.Scenario.Captions {
			texts = append(texts, lesson.Figure.ReplaceAllString(caption.Text, "…"))
		}
	}
	if page == l.Pages[len(l.Pages)-1] {
		for _, idea := range l.Ideas {
			texts = append(texts, idea.Text)
		}
	}
	return prose.Passages(strings.Join(texts, "\n\n"))
}
