package ui

import (
	"context"
	"io"
	"net/url"

	"github.com/a-h/templ"

	"roundtrip/internal/lesson"
	"roundtrip/internal/lesson/prose"
)

func termPath(term lesson.Term) string { return "/glossary#" + term.Anchor() }

func imagePath(lesson *lesson.Lesson, name string) string {
	return "/lessons/" + lesson.Slug + "/images/" + url.PathEscape(name)
}

// Markdown renders a lesson's prose.
func Markdown(source string, lesson *lesson.Lesson, glossary lesson.Glossary) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		return prose.Write(w, source, func(written string) (address, meaning string) {
			if term, found := glossary.Find(written); found {
				return termPath(term), term.Means
			}
			return "", ""
		}, func(image string) string { return imagePath(lesson, image) })
	})
}

// InlineMarkdown is Markdown for a place inside a paragraph or a label.
func InlineMarkdown(source string) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error { return prose.WriteInline(w, source) })
}
