package broadcast_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"roundtrip/internal/testkit"
	"roundtrip/internal/web/broadcast"
)

func TestAFeedSendsItsLatestMessageAndThenOnlyChanges(t *testing.T) {
	rooms := broadcast.New()
	feed := &rooms.Room("A").Notice
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if socket, err := new(websocket.Upgrader).Upgrade(w, r, nil); err == nil {
			rooms.Serve(socket, func(screen *broadcast.Screen) error { return feed.SendTo(screen, nil) })
		}
	}))
	defer server.Close()
	testkit.Must(t, feed.Publish([]byte("old")))
	testkit.Must(t, feed.Publish([]byte("first")))
	socket, response, err := websocket.DefaultDialer.Dial(strings.Replace(server.URL, "http", "ws", 1), nil)
	testkit.Must(t, err)
	defer func() { _, _ = response.Body.Close(), socket.Close() }()
	hears := func(want string) {
		t.Helper()
		if _, got, err := socket.ReadMessage(); string(got) != want {
			t.Fatalf("the screen got %q (%v), and not %q", got, err, want)
		}
	}
	hears("first")
	testkit.Must(t, feed.Publish([]byte("first")))
	testkit.Must(t, feed.Publish([]byte("second")))
	hears("second")
	rooms.Close()
	if _, _, err := socket.ReadMessage(); !websocket.IsCloseError(err, websocket.CloseGoingAway) {
		t.Errorf("the socket ended with %v", err)
	}
}
