// Package web is Roundtrip's HTTP side: pages, the JSON API and the sockets.
package web

import (
	"context"
	"crypto/rand"
	"log/slog"
	"net/http"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"roundtrip/internal/authoring/library"
	"roundtrip/internal/class"
	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/throttle"
	"roundtrip/internal/recorder"
	"roundtrip/internal/recorder/quota"
	"roundtrip/internal/run"
	"roundtrip/internal/web/broadcast"
	"roundtrip/static"
	"roundtrip/views"
)

// Parts is what a server is made of.
type Parts struct {
	Library  *library.Library
	DB       *db.DB
	Recorder *recorder.Recorder
	Runner   *run.Runner
	Quota    *quota.Quota
	Log      *slog.Logger

	Hosts           []string // names that the server answers to, beside localhost and IP addresses
	InstructorToken string
	PublicURL       string // without a slash at its end, if the operator has set one
	Listening       netip.AddrPort
}

// Server answers Roundtrip's routes.
type Server struct {
	Parts
	http.Handler
	Routes []*echo.Route

	class         *class.Class
	gateways      gateways
	assets        static.Assets
	signInCode    atomic.Pointer[string]
	passwordTries *throttle.Throttle
	codeTries     *throttle.Throttle
	hall          *broadcast.Rooms
	shared        shared
}

// New wires the routes.
func New(ctx context.Context, parts Parts) (*Server, error) {
	assets, err := static.Bundle()
	if err != nil {
		return nil, err
	}
	s := &Server{Parts: parts, class: class.New(parts.DB), assets: assets, hall: broadcast.New(), shared: newShared()}
	s.passwordTries = &throttle.Throttle{Each: 5, Total: 200, Window: 10 * time.Minute}
	s.codeTries = &throttle.Throttle{Each: 10, Total: 2000, Window: time.Minute}
	if name, err := s.class.InstructorName(ctx, class.FirstInstructor); err != nil {
		return nil, err
	} else if name == "" {
		s.signInCode.Store(new(rand.Text()))
	}

	err = s.class.PinAssignments(ctx, func(instructor string) *lesson.Course {
		return s.Library.CourseFor(ctx, library.Viewer{Owner: instructor})
	})
	if err != nil {
		return nil, err
	}

	e := echo.New()
	e.HTTPErrorHandler = s.answerError
	e.Pre(middleware.RemoveTrailingSlash())
	e.Use(recoverAsError(), s.logSlow, safeHeaders, s.behindProxy, s.guard, s.ration)
	s.route(e)
	handler, err := compressed(e)
	s.Handler, s.Routes = dropStalled(handler), e.Routes()
	return s, err
}

// CloseScreens says goodbye to a lecture's screens, whose sockets have outlived their requests.
func (s *Server) CloseScreens() { s.hall.Close() }

// getter adds a route for GET and HEAD.
type getter func(path string, handler echo.HandlerFunc, first ...echo.MiddlewareFunc)

func (s *Server) route(e *echo.Echo) {
	get := func(path string, handler echo.HandlerFunc, first ...echo.MiddlewareFunc) {
		e.Match([]string{http.MethodGet, http.MethodHead}, path, handler, first...)
	}
	s.routeClasses(e, get)
	s.routePublishing(get)
	s.routeTeaching(e, get)
	s.routeGateways(e, get)
	s.routeImport(e, get)
	s.routePrograms(get)
	get("/healthz", s.health)
	get("/static/:name", s.asset)
	get("/favicon.ico", func(c echo.Context) error { return c.Redirect(http.StatusFound, s.assets.Icon.Path) })

	get("/", s.withProgress(views.Home), s.identify)
	get("/hour", s.withProgress(views.Hour), s.identify)
	get("/progress", s.withProgress(views.ProgressPage), s.identify)
	get("/review", s.reviewPage, s.identify)
	get("/glossary", s.withSite(views.Glossary), s.identify)
	get("/revision", s.withSite(views.Revision), s.identify)
	get("/reading", s.withSite(views.Reading), s.identify)
	get("/search", s.searchPage, s.identify)
	get("/me/:secret", s.followLink, s.identify)
	e.POST("/me/:secret", s.followLink, s.identify)
	e.POST("/forget", s.signOut, s.identify)
	get("/lessons/:lesson", s.lessonPage, s.identify)
	get("/lessons/:lesson/:page", s.lessonPage, s.identify)
	get("/lessons/:lesson/images/:name", s.image, s.identify)
	e.POST("/lessons/:lesson", s.attempt, s.identify)
	e.POST("/lessons/:lesson/:page", s.attempt, s.identify)
	get("/compare", s.comparePage, s.identify)
	get("/models", s.modelsPage, s.identify)
	get("/models/:provider", s.modelsPage, s.identify)
	e.POST("/models/:provider", s.changeModel, s.identify)
	get("/playground", s.playgroundPage, s.identify)
	e.POST("/playground", s.submitPlayground, s.identify)
	get("/runs", s.runsPage, s.identify)
	get("/runs/:id", s.withRun(s.runPage), s.identify)
	get("/runs/:id/quiz", s.withRun(s.quizPage), s.identify)
	get("/runs/:id/fork", s.withRun(s.forkPage), s.identify)
	e.POST("/runs/:id/fork", s.withRun(s.submitFork), s.identify)
	e.POST("/runs/:id/seat", s.withOwnRun(s.submitSeat), s.identify)
	e.GET("/ws/runs/:id", s.withRun(s.socket), s.identify)

	api := e.Group("/api", s.identify)
	api.POST("/runs", s.startRun)
	api.GET("/runs/:id", s.withRun(s.runJSON))
	api.GET("/runs/:id/steps/:step/:part", s.withRun(s.stepPart))
	api.GET("/runs/:id/trace", s.withRun(s.trace))
	api.POST("/runs/:id/predictions/:prediction", s.withRun(s.predict))
	api.GET("/runs/:id/quiz", s.withRun(s.quizJSON))
	api.POST("/runs/:id/quiz/:quiz", s.withRun(s.answerQuiz))
	api.POST("/runs/:id/again", s.withRun(s.again))
	api.POST("/runs/:id/rerun", s.withRun(s.rerun))
	api.POST("/runs/:id/fork", s.withRun(s.fork))
	api.GET("/runs/:id/family", s.withRun(s.family))
	api.POST("/runs/:id/input", s.withOwnRun(s.input))
	api.POST("/runs/:id/messages", s.withOwnRun(s.followUp))
	api.POST("/runs/:id/keep", s.withOwnRun(s.acted))
	api.POST("/runs/:id/decision", s.withOwnRun(s.decide))
	api.POST("/runs/:id/cancel", s.withOwnRun(s.cancel))
	api.POST("/runs/:id/rename", s.withOwnRun(s.rename))
	api.POST("/runs/:id/share", s.withOwnRun(s.share))
	api.POST("/runs/:id/delete", s.withRun(s.delete))
	api.GET("/providers/:provider/models", s.listModels)
	api.POST("/playground/weaknesses", s.weaknesses)
	api.POST("/lessons/:lesson/answers/:question", s.answer)
	api.POST("/lessons/:lesson/labs/:page", s.attempt)
	api.POST("/lessons/:lesson/visits/:page", s.visit)
	api.GET("/progress", s.progressJSON)
	api.POST("/progress/link", s.newLink)
	api.POST("/progress/erase", s.erase)
}
