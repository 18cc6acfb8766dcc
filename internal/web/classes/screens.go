package classes

import (
	"context"
	"time"

	"github.com/gorilla/websocket"
	"github.com/labstack/echo/v4"

	"roundtrip/internal/classroom"
	"roundtrip/internal/classroom/lecture/presenter"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/web"
	"roundtrip/internal/web/broadcast"
	classview "roundtrip/views/classes"
)

func (h Lectures) withScreen(c echo.Context, show func(*broadcast.Screen) error) error {
	return web.WithSocket(c, func(socket *websocket.Conn) { h.Rooms.Serve(socket, show) })
}

func (h Lectures) followSocket(c echo.Context, room classroom.Class, student classroom.Student) error {
	seats := h.Rooms.Room(room.Code)
	evicted := seats.Reshuffle.Next()
	ballot, err := h.Store.LatestBallot(web.Context(c), student.ID)
	if err == nil && seats.Screen.Load() == nil {
		seats.FirstScreen.Do(func() {
			err = h.move(web.Context(c), room, func(*presenter.Presenter, context.Context) error { return nil })
		})
	}
	if err != nil {
		return err
	}
	greeting := jsontext.Encode(echo.Map{"ballot": ballot})
	return web.WithSocket(c, func(socket *websocket.Conn) {
		// Returning lets go of the request's buffers and its grown stack, which outweigh the rest of a follower.
		go h.Rooms.Serve(socket, func(screen *broadcast.Screen) error { return seats.Follow(screen, greeting, evicted) })
	})
}

// presenterSocket also follows the count. However fast votes come, it draws only a few times a second.
func (h Lectures) presenterSocket(c echo.Context, room classroom.Class) error {
	seats, role := h.Rooms.Room(room.Code), classview.Projector
	if c.QueryParam("screen") == string(classview.Console) {
		role = classview.Console
	}
	return h.withScreen(c, func(screen *broadcast.Screen) error {
		for {
			moved, counted := seats.Moved.Next(), seats.Counted.Next()
			live := classview.Live{Role: role, Room: room, Reach: h.reach(c, room), Following: int(seats.Following.Load())}
			parts, err := h.draw(web.Context(c), live)
			if err == nil {
				err = screen.WriteJSON(echo.Map{"parts": parts})
			}
			if err != nil || !screen.Await(moved, counted, nil) {
				return err
			}
			select {
			case <-moved:
			case <-time.After(200 * time.Millisecond):
			}
		}
	})
}
