package broadcast

import (
	"errors"
	"time"

	"github.com/gorilla/websocket"
)

const (
	// WritePatience is how long a socket may take nothing before it is dropped.
	WritePatience = 15 * time.Second
	// BeatInterval keeps proxies from dropping a quiet socket.
	BeatInterval = 25 * time.Second
)

// Screen is a socket to one screen of a lecture.
type Screen struct {
	*websocket.Conn
	gone    chan struct{}
	closing <-chan struct{}
	beat    *time.Ticker
}

// Serve keeps a screen until it leaves, show returns or the server stops. Whatever ends it, the page connects again.
func (h *Rooms) Serve(socket *websocket.Conn, show func(*Screen) error) {
	h.screens.RLock()
	defer h.screens.RUnlock()
	screen := &Screen{socket, make(chan struct{}), h.closing, time.NewTicker(BeatInterval)}
	defer screen.beat.Stop()
	go AwaitLeaving(socket, func() { close(screen.gone) })
	if errors.Join(screen.allowTime(), show(screen)) == nil {
		_ = socket.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseGoingAway, ""), time.Now().Add(time.Second))
	}
	_ = socket.Close()
}

// AwaitLeaving notices when the other end leaves. Screens have nothing to say.
func AwaitLeaving(socket *websocket.Conn, left func()) {
	defer left()
	socket.SetReadLimit(1024)
	for {
		if _, _, err := socket.NextReader(); err != nil { // nothing is read, so nothing is inflated
			return
		}
	}
}

func (s *Screen) allowTime() error { return s.SetWriteDeadline(time.Now().Add(WritePatience)) }

// Await reports whether there is news to send. Meanwhile it sends a beat that the page can hear, which a ping is not.
func (s *Screen) Await(news, moreNews, evicted <-chan struct{}) bool {
	for {
		select {
		case <-news:
		case <-moreNews:
		case <-s.beat.C:
			if s.allowTime() == nil && s.WriteMessage(websocket.TextMessage, []byte("{}")) == nil {
				continue
			}
			return false
		case <-evicted:
			return false
		case <-s.gone:
			return false
		case <-s.closing:
			return false
		}
		return s.allowTime() == nil
	}
}

// Follow sends a student a greeting, and then the screen that the whole class gets, whenever it changes.
func (r *Room) Follow(screen *Screen, greeting []byte, evicted <-chan struct{}) error {
	r.count(1)
	defer r.count(-1)
	if err := screen.WriteMessage(websocket.TextMessage, greeting); err != nil {
		return err
	}
	return r.Screen.SendTo(screen, evicted)
}

func (r *Room) count(change int64) {
	r.Following.Add(change)
	r.Counted.Ring()
}
