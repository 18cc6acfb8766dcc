package web

import (
	"net/http"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"github.com/labstack/echo/v4"

	"roundtrip/internal/class"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/web/broadcast"
	"roundtrip/views"
)

// Sockets borrow a buffer while they write, so that thousands of idle ones hold none.
var upgrader = websocket.Upgrader{CheckOrigin: sameOrigin, EnableCompression: true, ReadBufferSize: 256, WriteBufferSize: 4096, WriteBufferPool: &sync.Pool{}}

func withSocket(c echo.Context, serve func(*websocket.Conn)) error {
	if !c.IsWebSocket() {
		return echo.NewHTTPError(http.StatusUpgradeRequired, "this address is a websocket")
	}
	if socket, err := upgrader.Upgrade(c.Response(), c.Request(), nil); err == nil { // otherwise Upgrade has answered already
		serve(socket)
	}
	return nil
}

func (s *Server) withScreen(c echo.Context, show func(*broadcast.Screen) error) error {
	return withSocket(c, func(socket *websocket.Conn) { s.hall.Serve(socket, show) })
}

func (s *Server) followSocket(c echo.Context, room class.Classroom, student class.Student) error {
	seats := s.hall.Room(room.Code)
	evicted := seats.Reshuffle.Next()
	ballot, err := s.lectures().LatestBallot(c.Request().Context(), student.ID)
	if err == nil && seats.Screen.Load() == nil {
		// The move gets a context of its own, since it makes its request outlast the socket.
		seats.FirstScreen.Do(func() {
			err = s.move(c.Echo().NewContext(c.Request(), nil), room, func(*presenter) error { return nil })
		})
	}
	if err != nil {
		return err
	}
	greeting := jsontext.Encode(echo.Map{"ballot": ballot})
	return withSocket(c, func(socket *websocket.Conn) {
		// Returning lets go of the request's buffers and its grown stack, which outweigh the rest of a follower.
		go s.hall.Serve(socket, func(screen *broadcast.Screen) error { return seats.Follow(screen, greeting, evicted) })
	})
}

// presenterSocket also follows the count. However fast votes come, it draws only a few times a second.
func (s *Server) presenterSocket(c echo.Context, room class.Classroom) error {
	seats, role := s.hall.Room(room.Code), views.Projector
	if c.QueryParam("screen") == string(views.Console) {
		role = views.Console
	}
	return s.withScreen(c, func(screen *broadcast.Screen) error {
		for {
			moved, counted := seats.Moved.Next(), seats.Counted.Next()
			parts, err := s.drawScreen(c, room, role)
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
