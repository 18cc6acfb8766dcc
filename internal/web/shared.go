package web

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/a-h/templ"
	"github.com/gorilla/websocket"
	"github.com/labstack/echo/v4"

	"roundtrip/internal/class"
	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/memo"
	"roundtrip/internal/recorder"
)

// shared holds what a whole hall gets alike, drawn and compressed once. A lesson's recording never changes, and
// an edited lesson is a new value in memory. So each key names all that its drawing depends on, and nothing goes stale.
type shared struct {
	assets *memo.Memo[string, packed]
	pages  *memo.Memo[pageKey, sharedPage]
	frames *memo.Memo[framesKey, []*websocket.PreparedMessage]
}

func newShared() shared {
	const megabyte = 1 << 20
	return shared{
		&memo.Memo[string, packed]{MaxBytes: 4 * megabyte},
		&memo.Memo[pageKey, sharedPage]{MaxBytes: 16 * megabyte},
		&memo.Memo[framesKey, []*websocket.PreparedMessage]{MaxBytes: 16 * megabyte},
	}
}

type pageKey struct {
	page       *lesson.Page
	run, query string
	offers     string
	instructor bool
}

type sharedPage struct {
	packed
	lessons []*lesson.Lesson // its terms and its links onward come from these
}

type framesKey struct {
	guide      *lesson.Scenario
	run, query string
	instructor bool
}

func (s *Server) asset(c echo.Context) error {
	asset, found := s.assets.At(c.Request().URL.Path)
	if !found {
		return echo.ErrNotFound
	}
	body, known := s.shared.assets.Get(asset.Path)
	if !known {
		body = pack(asset.ContentType, asset.Content)
		s.shared.assets.Put(asset.Path, body, len(body.gzipped))
	}
	c.Response().Header().Set(echo.HeaderCacheControl, "public, max-age=31536000, immutable")
	return body.send(c)
}

// alikeForAll leaves out drafts, which are loaded anew for each request.
func (s *Server) alikeForAll(c echo.Context, run *recorder.Recording, guide *lesson.Scenario) bool {
	return run.Owner == recorder.Everyone && guide != nil && slices.Contains(s.course(c).Lessons, guide.Lesson)
}

// stagePage sends a lesson's page, which is drawn for one person only if they have a run or a fork of their own on it.
func (s *Server) stagePage(c echo.Context, part *lesson.Page, run *recorder.Recording, draw func() (templ.Component, error)) error {
	ctx, lessons := c.Request().Context(), s.course(c).Lessons
	forked, err := s.Recorder.HasForked(ctx, ownerOf(c), run)
	if err != nil {
		return err
	}
	alike := !forked && s.alikeForAll(c, run, part.Scenario)
	key := pageKey{part, run.ID, c.QueryString(), fmt.Sprint(s.Runner.Models.Offers(ownerOf(c))), class.IsInstructor(ownerOf(c))}
	if known, found := s.shared.pages.Get(key); alike && found && slices.Equal(known.lessons, lessons) {
		return known.send(c)
	}
	component, err := draw()
	if err != nil {
		return err
	} else if !alike {
		return page(c, http.StatusOK, component)
	}
	rendered, err := html(ctx, component)
	if err != nil {
		return err
	}
	body := pack(echo.MIMETextHTMLCharsetUTF8, []byte(rendered))
	s.shared.pages.Put(key, sharedPage{body, lessons}, len(body.plain)+len(body.gzipped)+len(key.query))
	return body.send(c)
}

// sendShared sends the steps of a lesson's recording, which all come in one batch.
func (s *Server) sendShared(ctx context.Context, f *feed, query string) (err error) {
	key := framesKey{f.view.Scenario, f.run.ID, query, f.view.Instructor}
	messages, known := s.shared.frames.Get(key)
	if !known {
		bytes := len(query)
		err = f.drawNews(ctx, func(message []byte) error {
			prepared, err := websocket.NewPreparedMessage(websocket.TextMessage, message)
			messages, bytes = append(messages, prepared), bytes+2*len(message) // with its compressed copy
			return err
		})
		if err == nil {
			s.shared.frames.Put(key, messages, bytes)
		}
	}
	for i := 0; err == nil && i < len(messages); i++ {
		f.allowTime()
		err = f.socket.WritePreparedMessage(messages[i])
	}
	return err
}
