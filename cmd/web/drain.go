package main

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"
)

const (
	requestPatience = 20 * time.Second // for requests in flight, such as a model's reply on its way through a gateway
	socketPatience  = 3 * time.Second  // for what is then cut off to record that, and for sockets to say goodbye
)

// serveUntilDone serves until the context ends. It then lets requests finish, calls windUp, and closes the sockets that are left.
func serveUntilDone(ctx context.Context, listener net.Listener, app http.Handler, log *slog.Logger, windUp func()) error {
	// Shutdown does not see sockets, so they get a context that ends after it.
	lasting, cutOff := context.WithCancel(context.WithoutCancel(ctx))
	defer cutOff()
	var handlers sync.RWMutex // each holds it for reading
	var unused unusedConnections
	server := &http.Server{
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		ConnState:         unused.note,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelWarn),
		BaseContext:       func(net.Listener) context.Context { return lasting },
		Handler: http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			handlers.RLock()
			defer handlers.RUnlock()
			app.ServeHTTP(w, request)
		}),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	patience, giveUp := context.WithTimeout(lasting, requestPatience)
	defer giveUp()
	notice := time.AfterFunc(time.Second, func() { log.Info("waiting for requests in flight; a second signal ends the program at once") })
	server.RegisterOnShutdown(unused.close)
	if server.Shutdown(patience) != nil {
		log.Warn("cutting off the requests that are still in flight", "after", requestPatience)
	}
	notice.Stop()
	windUp()
	cutOff()
	returned := make(chan struct{})
	go func() {
		handlers.Lock()
		defer handlers.Unlock()
		close(returned)
	}()
	select {
	case <-returned:
	case <-time.After(socketPatience):
	}
	return server.Close()
}

// unusedConnections are those that a browser opened ahead of need. Shutdown would wait five seconds for them.
type unusedConnections struct{ all sync.Map }

func (u *unusedConnections) note(connection net.Conn, state http.ConnState) {
	if state == http.StateNew {
		u.all.Store(connection, nil)
	} else {
		u.all.Delete(connection)
	}
}

func (u *unusedConnections) close() {
	for connection := range u.all.Range {
		_ = connection.(net.Conn).Close()
	}
}
