package web

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"path"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/authoring/editor"
	"roundtrip/internal/authoring/library"
	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/input"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/recorder"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
	"roundtrip/views"
)

func (s *Server) createLesson(c echo.Context, name string, files library.Files) (string, error) {
	return s.Library.Create(c.Request().Context(), ownerOf(c), library.SlugOf(name, "lesson"), files)
}

func intoEditor(c echo.Context, slug string) error {
	if wantsPage(c) {
		return c.Redirect(http.StatusSeeOther, views.EditorPath(slug))
	}
	return c.JSON(http.StatusCreated, echo.Map{"slug": slug})
}

func titleIn(typed map[string]string, otherwise string) string {
	return cmp.Or(words.Line(typed["title"], 120), otherwise)
}

func (s *Server) startLesson(c echo.Context) error {
	typed, err := bindTexts(c)
	if err != nil {
		return err
	}
	original, copying := s.course(c).Lesson(typed["copy"])
	if !copying && typed["copy"] != "" {
		return echo.NewHTTPError(http.StatusNotFound, "there is no such lesson to copy")
	}
	title := titleIn(typed, "A new lesson")
	if copying {
		title = titleIn(typed, original.Title+" (my copy)")
	}
	ctx := c.Request().Context()
	slug, err := s.createLesson(c, title, editor.Blank(title))
	if err == nil && copying { // only now is the slug known that the copy's own links need
		draft, readErr := s.Library.Draft(ctx, ownerOf(c), slug)
		files, copyErr := editor.CopyOf(original, slug, title)
		if err = errors.Join(readErr, copyErr); err == nil {
			_, err = s.Library.Save(ctx, draft, files, "")
		}
	}
	if err != nil {
		return err
	}
	return intoEditor(c, slug)
}

// uploaded reads the one file of a form.
func uploaded(c echo.Context) (name string, data []byte, err error) {
	if err := parseMultipart(c); err != nil {
		return "", nil, err
	}
	file, header, err := c.Request().FormFile("file")
	if err != nil {
		return "", nil, badRequest(`choose a file, or send one as "file" in a multipart form`)
	}
	data, err = io.ReadAll(file)
	return header.Filename, data, errors.Join(err, file.Close())
}

func uploadedLesson(c echo.Context) (files library.Files, name string, err error) {
	archive, data, err := uploaded(c)
	if err == nil {
		files, name, err = library.ReadZip(data)
	}
	return files, cmp.Or(name, strings.TrimSuffix(archive, path.Ext(archive))), err
}

func (s *Server) uploadLesson(c echo.Context) error {
	files, name, err := uploadedLesson(c)
	if err == nil {
		name, err = s.createLesson(c, name, files)
	}
	if err != nil {
		return s.formOrError(c, err, "file", nil, func(e views.Edits) error { return s.showTeach(c, e) })
	}
	return intoEditor(c, name)
}

func (s *Server) fromToolPage(c echo.Context) error {
	edits := views.Edits{Typed: map[string]string{"server": c.QueryParam("server")}, Problems: input.Problems{}}
	return s.showFromTool(c, edits)
}

func (s *Server) showFromTool(c echo.Context, edits views.Edits) error {
	var listed []sim.Tool
	if server := edits.Typed["server"]; server != "" {
		var err error
		if listed, _, err = s.Runner.Servers.List(c.Request().Context(), server); err != nil {
			edits.Problems["server"] = words.Sentence(err.Error())
		}
	}
	return page(c, http.StatusOK, views.FromTool(s.site(c), s.serversFor(c), listed, edits))
}

func (s *Server) fromTool(c echo.Context) error {
	typed, err := bindTexts(c)
	if err != nil {
		return err
	}
	ctx, reader, problems := c.Request().Context(), lesson.Reader{Sandbox: s.Runner.Sandbox}, input.Problems{}
	definition, problem := jsontext.Typed(typed["definition"])
	tools := wire.ReadTools(definition)
	if problem == "" && len(tools) != 1 {
		problem = "This defines " + words.Count(len(tools), "tool") + `. Paste just one: it has at least a "name".`
	} else if problem == "" {
		tools[0].Schema, problem = reader.Schema(ctx, string(tools[0].Schema))
		problem = cmp.Or(reader.Name(tools[0].Name), problem)
	}
	reply, replyProblem := reader.Returns(cmp.Or(strings.TrimSpace(typed["reply"]), `{"ok": true}`))
	sample, argumentsProblem := editor.Sample{Task: strings.TrimSpace(typed["task"]), Reply: reply}, ""
	if problem == "" && strings.TrimSpace(typed["arguments"]) != "" {
		sample.Arguments, argumentsProblem = reader.Arguments(ctx, sim.Tool{InputSchema: tools[0].Schema}.Contract().Schema, typed["arguments"])
	}
	for name, text := range map[string]string{"definition": problem, "arguments": argumentsProblem, "reply": replyProblem} {
		if text != "" {
			problems[name] = text
		}
	}
	if err := cmp.Or(reader.Err, problems.Err()); err != nil {
		return s.formOrError(c, err, "definition", typed, func(e views.Edits) error { return s.showFromTool(c, e) })
	}
	title := titleIn(typed, "The tool "+tools[0].Name)
	slug, err := s.createLesson(c, title, editor.FromTool(ctx, s.Runner.Sandbox, tools[0], sample, title))
	if err != nil {
		return err
	}
	return intoEditor(c, slug)
}

const mostReplacements = 50

// fromRun shows what a run holds, with any replacements made, until the instructor says to make the lesson.
func (s *Server) fromRun(c echo.Context, run *recorder.Recording) (err error) {
	form := views.RunToLesson{Edits: views.Edits{Typed: map[string]string{}, Problems: input.Problems{}}, Name: run.Name, Run: &run.Run}
	if c.Request().Method == http.MethodPost {
		if form.Typed, err = bindTexts(c); err != nil {
			return err
		}
	}
	for row := range mostReplacements {
		replacement := editor.Replacement{Find: form.Typed["find-"+strconv.Itoa(row)], With: form.Typed["with-"+strconv.Itoa(row)]}
		if replacement.Find == "" {
			continue
		}
		if replaced, err := replacement.Replace(form.Run); err == nil {
			form.Run = replaced
		} else if err = noteProblem(form.Problems, err, "find-"+strconv.Itoa(len(form.Replacements))); err != nil {
			return err
		}
		form.Replacements = append(form.Replacements, replacement)
	}
	if c.Request().Method == http.MethodPost && form.Typed["do"] != "look" {
		title := titleIn(form.Typed, run.Name)
		for _, replacement := range form.Replacements {
			title = strings.ReplaceAll(title, replacement.Find, replacement.With)
		}
		slug, err := s.lessonOfRun(c, form, title)
		if err == nil {
			return intoEditor(c, slug)
		}
		if !wantsPage(c) || noteProblem(form.Problems, err, "form") != nil {
			return err
		}
	}
	return page(c, http.StatusOK, views.FromRun(s.site(c), form))
}

func (s *Server) lessonOfRun(c echo.Context, form views.RunToLesson, title string) (string, error) {
	if err := form.Problems.Err(); err != nil {
		return "", err
	}
	files, err := editor.FromRun(c.Request().Context(), s.Runner.Sandbox, form.Run, title)
	if err != nil {
		return "", err
	}
	return s.createLesson(c, title, files)
}
