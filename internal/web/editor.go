package web

import (
	"cmp"
	"errors"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/authoring/editor"
	"roundtrip/internal/authoring/library"
	"roundtrip/internal/lesson"
	"roundtrip/views"
)

// withDraft hands over the asker's own lesson. Another's is not found.
func (s *Server) withDraft(handle func(echo.Context, library.Draft) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		draft, err := s.Library.Draft(c.Request().Context(), ownerOf(c), c.Param("slug"))
		if err != nil {
			return err
		}
		return handle(c, draft)
	}
}

// workbench checks a draft, and gathers the forms of the tab that the address names.
func (s *Server) workbench(c echo.Context, draft library.Draft) (bench views.Workbench, err error) {
	ctx := c.Request().Context()
	bench = views.Workbench{Files: draft.Files, Pages: editor.Pages(draft.Files), Page: c.QueryParam("page"), Source: c.QueryParams().Has("source")}
	if bench.OwnLesson, err = s.ownLesson(c, draft); err != nil {
		return bench, err
	}
	if !c.QueryParams().Has("page") && bench.Pages != nil {
		bench.Page = bench.Pages[0].Slug()
	}
	bench.Loads, err = s.Library.Check(ctx, draft)
	if bench.Problems, err = editor.Problems(draft.Files, err); err != nil {
		return bench, err
	}
	e := editor.Editor{Files: draft.Files, Sandbox: s.Runner.Sandbox}
	var lessonErr, pageErr error
	if bench.Lesson, lessonErr = e.Form(ctx, lesson.LessonFile); bench.Page != "" {
		bench.Form, pageErr = e.Form(ctx, editor.FileOf(draft.Files, bench.Page))
	}
	bench.Source = bench.Source || errors.Join(lessonErr, pageErr) != nil // forms need a file that can be read
	return bench, nil
}

func (s *Server) editorPage(c echo.Context, draft library.Draft) error {
	bench, err := s.workbench(c, draft)
	if err != nil {
		return err
	}
	return page(c, http.StatusOK, views.Editor(s.site(c), bench))
}

// edit saves one change, even one that breaks the lesson, and answers with what the check now says.
func (s *Server) edit(c echo.Context, draft library.Draft) error {
	var change struct {
		Revision int `json:"revision"`
		editor.Edit
	}
	if err := bind(c, &change); err != nil {
		return err
	}
	if change.Revision != draft.Revision {
		return library.ErrStale
	}
	ctx, e := c.Request().Context(), editor.Editor{Files: draft.Files, Sandbox: s.Runner.Sandbox}
	added, err := e.Apply(ctx, change.Edit)
	if err != nil {
		return err
	}
	before, reasonToKeep := editor.Replaced(draft.Files, e.Files)
	if draft, err = s.Library.Save(ctx, draft, e.Files, reasonToKeep); err != nil {
		return err
	}
	bench, err := s.workbench(c, draft)
	if err != nil {
		return err
	}
	return withFragment(c, echo.Map{"revision": draft.Revision, "problems": bench.Problems, "loads": bench.Loads, "added": added, "before": before}, views.EditorParts(bench))
}

// asShown refuses a form from a page that shows an older draft. A program may leave the revision out.
func asShown(revision string, draft library.Draft) error {
	if revision != "" && revision != strconv.Itoa(draft.Revision) {
		return library.ErrStale
	}
	return nil
}

func (s *Server) addImage(c echo.Context, draft library.Draft) error {
	name, data, err := uploaded(c)
	e := editor.Editor{Files: draft.Files}
	if err = cmp.Or(err, asShown(c.FormValue("revision"), draft)); err == nil {
		err = e.AddImage(c.FormValue("page"), name, c.FormValue("alt"), data)
	}
	if err == nil {
		_, err = s.Library.Save(c.Request().Context(), draft, e.Files, "")
	}
	return seeOther(c, views.EditorPath(draft.Slug)+"?page="+library.SlugOf(c.FormValue("page"), ""), err)
}

func downloadLesson(c echo.Context, draft library.Draft) error {
	c.Response().Header().Set(echo.HeaderContentType, "application/zip")
	c.Response().Header().Set(echo.HeaderContentDisposition, `attachment; filename="`+draft.Slug+`.zip"`)
	return draft.Files.WriteZip(c.Response(), draft.Slug)
}

func (s *Server) replaceDraft(c echo.Context, draft library.Draft) error {
	files, _, err := uploadedLesson(c)
	if err = cmp.Or(err, asShown(c.FormValue("revision"), draft)); err == nil {
		_, err = s.Library.Save(c.Request().Context(), draft, files, "The draft, before an upload")
	}
	return seeOther(c, views.EditorPath(draft.Slug), err)
}

func (s *Server) publishLessonPage(c echo.Context, draft library.Draft) error {
	bench, err := s.workbench(c, draft)
	versions, listErr := s.Library.Versions(c.Request().Context(), draft.Slug)
	if err = errors.Join(err, listErr); err != nil {
		return err
	}
	return page(c, http.StatusOK, views.PublishLesson(s.site(c), bench, versions, s.publicURL(c), number(c, "restored", 0)))
}

func (s *Server) publish(c echo.Context, draft library.Draft) error {
	typed, err := bindTexts(c)
	audience := cmp.Or(library.Audience(typed["audience"]), draft.Audience)
	switch err = cmp.Or(err, asShown(typed["revision"], draft)); {
	case err != nil:
	case typed["do"] == "audience":
		err = s.Library.SetAudience(c.Request().Context(), draft, audience)
	default:
		err = s.Library.Publish(c.Request().Context(), draft, audience)
	}
	return seeOther(c, views.EditorPath(draft.Slug)+"/publish", err)
}

func (s *Server) restore(c echo.Context, draft library.Draft) error {
	typed, err := bindTexts(c)
	version, _ := strconv.Atoi(typed["version"])
	if err = cmp.Or(err, asShown(typed["revision"], draft)); err == nil {
		err = s.Library.Restore(c.Request().Context(), draft, version)
	}
	return seeOther(c, views.EditorPath(draft.Slug)+"/publish?restored="+strconv.Itoa(version), err)
}

func (s *Server) deleteLesson(c echo.Context, draft library.Draft) error {
	return seeOther(c, "/teach", s.Library.Delete(c.Request().Context(), draft.Slug))
}
