package classes

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"github.com/gorilla/websocket"
	"github.com/labstack/echo/v4"

	"roundtrip/internal/account"
	"roundtrip/internal/classroom"
	"roundtrip/internal/classroom/lecture"
	"roundtrip/internal/classroom/lecture/presenter"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/stage"
	"roundtrip/internal/web"
	classview "roundtrip/views/classes"
	stageview "roundtrip/views/stage"
	"roundtrip/views/ui"
)

func (h Lectures) presenter(ctx context.Context, room classroom.Class) (*presenter.Presenter, error) {
	p := &presenter.Presenter{
		Store: h.Store, Runner: h.Runner, Lessons: h.Library.Own(ctx, room.Owner), Class: room.Code,
		Instructor: account.Principal{ID: room.Owner, Role: account.Instructor},
	}
	return p, p.Load(ctx)
}

// move makes one change to a lecture, and tells every screen.
func (h Lectures) move(ctx context.Context, room classroom.Class, change func(*presenter.Presenter, context.Context) error) error {
	seats := h.Rooms.Room(room.Code)
	seats.Moving.Lock()
	defer seats.Moving.Unlock()
	ctx = context.WithoutCancel(ctx) // the class must hear of a move even if the presenter's own connection drops
	p, err := h.presenter(ctx, room)
	if err != nil {
		return err
	}
	defer seats.Moved.Ring()
	refused := change(p, ctx)
	parts, err := h.draw(ctx, classview.Live{Role: classview.Follower, Room: room})
	if err != nil {
		return errors.Join(refused, err)
	}
	message, err := websocket.NewPreparedMessage(websocket.TextMessage, jsontext.Encode(echo.Map{"parts": parts}))
	seats.Screen.Store(message)
	return cmp.Or(refused, err)
}

func (h Lectures) present(c echo.Context, room classroom.Class) error {
	var order presenter.Order
	if err := web.Bind(c, &order); err != nil {
		return err
	}
	err := h.move(web.Context(c), room, func(p *presenter.Presenter, ctx context.Context) error { return p.Obey(ctx, order) })
	return web.Done(c, classview.ClassPath(room, ui.Choose(order.Move == "end", "lectures", "present")), err)
}

// draw renders the parts of one kind of screen, as the lecture stands.
func (h Lectures) draw(ctx context.Context, live classview.Live) (parts map[string]string, err error) {
	p, err := h.presenter(ctx, live.Room)
	if err != nil {
		return nil, err
	}
	if live.State, live.Lessons = &p.State, p.Lessons; p.Show != nil && live.Role == classview.Console {
		for _, move := range p.Moves() {
			live.Moves = append(live.Moves, classview.Move{Name: move.Name, Label: move.Label})
		}
	}
	if p.Run != nil {
		seen := p.Seen()
		builder, err := stage.NewBuilder(seen, p.Guide, stage.WindowStart(seen, p.Step))
		if err != nil {
			return nil, err
		}
		frames, err := builder.Collect(ctx, p.Step)
		if err != nil {
			return nil, err
		}
		live.RunID, live.Steps = p.Run.ID, len(p.Run.Steps)
		live.Stage = &stageview.Stage{Setup: seen.Setup, Step: len(seen.Steps), Frames: frames}
	}
	parts = map[string]string{}
	for name, component := range live.Parts() {
		if parts[name], err = web.HTML(ctx, component); err != nil {
			return nil, err
		}
	}
	return parts, nil
}

func presenterPage(role classview.Role) classHandler {
	return func(c echo.Context, room classroom.Class) error {
		return web.Show(c, classview.LivePage(web.Site(c), room, role))
	}
}

func followPage(c echo.Context, room classroom.Class, _ classroom.Student) error {
	return web.Show(c, classview.LivePage(web.Site(c), room, classview.Follower))
}

// vote leaves it to the store to find the student, since a whole hall comes through here at once.
func (h Lectures) vote(c echo.Context) error {
	var ballot lecture.Ballot
	if err := web.Bind(c, &ballot); err != nil {
		return err
	}
	code := classroom.TidyCode(c.Param("code"))
	if err := h.Store.Vote(web.Context(c), code, web.Owner(c), ballot); err != nil {
		return err
	}
	h.Rooms.Room(code).Counted.Ring()
	return c.JSON(http.StatusOK, ballot)
}
