package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync"

	"github.com/gorilla/websocket"
	"github.com/labstack/echo/v4"

	"roundtrip/internal/platform/db"
)

// canned is what the bare server is to send: bytes that Roundtrip sent, already drawn and compressed.
type canned struct {
	Replies  map[string]reply // by path
	Stores   string           // the path that also stores a row
	Messages [][]byte         // for a socket
}

// bareServer is every baseline. It knows nobody, checks nothing and draws nothing.
type bareServer struct {
	db *db.DB

	mutex     sync.RWMutex
	canned    canned
	messages  []*websocket.PreparedMessage
	followers []*websocket.Conn
}

func serveBare(data string) error {
	database, err := db.Open(context.Background(), data) // for the same group commit and the same durability
	if err != nil {
		return err
	}
	if err := database.Exec(context.Background(), `CREATE TABLE bare (who TEXT, what TEXT)`); err != nil {
		return err
	}
	s, e := &bareServer{db: database}, echo.New()
	e.POST("/can", s.can)
	e.GET("/hall", s.seat)
	e.POST("/broadcast", s.broadcast)
	e.POST("/vote", s.vote)
	e.GET("/ws/*", s.replay)
	e.Any("/*", s.answer)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Printf("http://%s\n", listener.Addr())
	return http.Serve(listener, e)
}

func (s *bareServer) can(c echo.Context) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.canned, s.messages = canned{}, nil
	check(c.Bind(&s.canned))
	for _, message := range s.canned.Messages {
		s.messages = append(s.messages, must(websocket.NewPreparedMessage(websocket.TextMessage, message)))
	}
	return nil
}

func upgrade(c echo.Context) *websocket.Conn {
	return must((&websocket.Upgrader{EnableCompression: true}).Upgrade(c.Response(), c.Request(), nil))
}

func (s *bareServer) seat(c echo.Context) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.followers = append(s.followers, upgrade(c))
	return nil
}

func (s *bareServer) broadcast(echo.Context) error {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	for _, follower := range s.followers {
		check(follower.WritePreparedMessage(s.messages[0]))
	}
	return nil
}

func (s *bareServer) store(c echo.Context) []byte {
	body := must(io.ReadAll(c.Request().Body))
	check(s.db.Exec(c.Request().Context(), `INSERT INTO bare VALUES (?, ?)`, c.Request().Header.Get("Cookie"), string(body)))
	return body
}

func (s *bareServer) vote(c echo.Context) error { return c.JSONBlob(http.StatusOK, s.store(c)) }

func (s *bareServer) replay(c echo.Context) error {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	socket := upgrade(c)
	for _, message := range s.messages {
		check(socket.WritePreparedMessage(message))
	}
	check(socket.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")))
	_, _, _ = socket.NextReader() // the follower's own close
	return socket.Close()
}

func (s *bareServer) answer(c echo.Context) error {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	path := c.Request().URL.Path
	if path == s.canned.Stores {
		s.store(c)
	}
	canned := s.canned.Replies[path]
	for name, values := range canned.Header {
		c.Response().Header()[name] = values
	}
	c.Response().WriteHeader(canned.Status)
	_, _ = c.Response().Write(canned.Body)
	return nil
}
