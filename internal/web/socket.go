package web

import (
	"net/http"
	"sync"

	"github.com/gorilla/websocket"
	"github.com/labstack/echo/v4"
)

// Sockets borrow a buffer while they write, so that thousands of idle ones hold none.
var upgrader = websocket.Upgrader{
	CheckOrigin: sameOrigin, EnableCompression: true, ReadBufferSize: 256, WriteBufferSize: 4096, WriteBufferPool: &sync.Pool{},
}

// WithSocket turns the request into a websocket.
func WithSocket(c echo.Context, serve func(*websocket.Conn)) error {
	if !c.IsWebSocket() {
		return echo.NewHTTPError(http.StatusUpgradeRequired, "this address is a websocket")
	}
	if socket, err := upgrader.Upgrade(c.Response(), c.Request(), nil); err == nil { // otherwise Upgrade has answered already
		serve(socket)
	}
	return nil
}
