package web

import (
	"cmp"
	"net/http"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/authoring/editor"
	"roundtrip/internal/authoring/library"
	"roundtrip/internal/lesson"
	"roundtrip/views"
)

func (s *Server) routeTeaching(e *echo.Echo, get getter) {
	get("/sign-in", s.signInPage, s.identify)
	e.POST("/sign-in", s.signIn, s.identify)
	e.GET("/sign-in/:code", s.signInByLink, s.identify)
	e.POST("/sign-out", s.signOut, s.identify)
	get("/invite/:secret", s.acceptInvitation, s.identify)
	e.POST("/invite/:secret", s.acceptInvitation, s.identify)
	get("/courses/:course", s.followCourse, s.identify)
	get("/schemas/:name", schemaFile)

	see := func(path string, handler echo.HandlerFunc) { get(path, handler, s.instructorsOnly) }
	do := func(path string, handler echo.HandlerFunc) { e.POST(path, handler, s.instructorsOnly) }
	see("/account", s.accountPage)
	do("/account", s.setPassword)
	do("/account/invite", s.invite)
	do("/account/dismiss", s.dismiss)
	see("/teach", s.teachPage)
	do("/teach/lessons", s.startLesson)
	do("/teach/upload", s.uploadLesson)
	see("/teach/from-tool", s.fromToolPage)
	do("/teach/from-tool", s.fromTool)
	see("/teach/from-run/:id", s.withRun(s.fromRun))
	do("/teach/from-run/:id", s.withRun(s.fromRun))
	see("/teach/lessons/:slug", s.withDraft(s.editorPage))
	do("/teach/lessons/:slug/edit", s.withDraft(s.edit))
	do("/teach/lessons/:slug/image", s.withDraft(s.addImage))
	see("/teach/lessons/:slug/download", s.withDraft(downloadLesson))
	do("/teach/lessons/:slug/upload", s.withDraft(s.replaceDraft))
	see("/teach/lessons/:slug/publish", s.withDraft(s.publishLessonPage))
	do("/teach/lessons/:slug/publish", s.withDraft(s.publish))
	do("/teach/lessons/:slug/restore", s.withDraft(s.restore))
	do("/teach/lessons/:slug/delete", s.withDraft(s.deleteLesson))
	see("/teach/courses/:course", s.arrangePage)
	do("/teach/courses/:course", s.arrange)
}

func schemaFile(c echo.Context) error {
	schema, found := lesson.Schemas()[c.Param("name")]
	if !found {
		return echo.ErrNotFound
	}
	return c.JSONBlob(http.StatusOK, schema)
}

func (s *Server) teachPage(c echo.Context) error { return s.showTeach(c, views.Edits{}) }

func (s *Server) showTeach(c echo.Context, edits views.Edits) error {
	ctx, desk := c.Request().Context(), views.Desk{Edits: edits}
	entries, err := s.Library.Entries(ctx, ownerOf(c))
	for i := 0; i < len(entries) && err == nil; i++ {
		var draft library.Draft
		if draft, err = s.Library.Draft(ctx, ownerOf(c), entries[i].Slug); err == nil {
			var own views.OwnLesson
			own, err = s.ownLesson(c, draft)
			desk.Lessons = append(desk.Lessons, own)
		}
	}
	if err == nil {
		desk.Courses, err = s.Library.Arrangements(ctx, ownerOf(c))
	}
	if err == nil {
		desk.Classes, err = s.class.Classrooms(ctx, ownerOf(c))
	}
	if err == nil {
		desk.Lectures, err = s.lectures().List(ctx, ownerOf(c))
	}
	if err != nil {
		return err
	}
	return page(c, http.StatusOK, views.Teach(s.site(c), desk))
}

func (s *Server) ownLesson(c echo.Context, draft library.Draft) (views.OwnLesson, error) {
	current, err := s.Library.IsPublished(c.Request().Context(), draft)
	return views.OwnLesson{Entry: draft.Entry, Title: cmp.Or(editor.Title(draft.Files, lesson.LessonFile), draft.Slug), Current: current}, err
}
