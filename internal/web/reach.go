package web

import (
	"net"
	"net/http"
	"net/netip"
	"strings"

	"github.com/gorilla/websocket"
	"github.com/labstack/echo/v4"

	"roundtrip/internal/class"
	"roundtrip/internal/web/broadcast"
	"roundtrip/views"
)

// behindProxy makes a request that came in by the public URL look so, whatever Host the proxy has passed on.
func (s *Server) behindProxy(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		scheme, host, set := strings.Cut(s.PublicURL, "://")
		if request := c.Request(); set && (strings.EqualFold(request.Host, host) || strings.EqualFold(request.Header.Get(echo.HeaderOrigin), s.PublicURL)) {
			request.Host = host
			request.Header.Set(echo.HeaderXForwardedProto, scheme)
		}
		return next(c)
	}
}

// reach works out an address that a phone could open. The instructor's own may well be localhost.
func (s *Server) reach(c echo.Context, room class.Classroom) views.Reach {
	reach := views.Reach{Code: room.Code, Port: s.Listening.Port(), Tests: int(s.hall.Room(room.Code).Tests.Load())}
	switch address := s.Listening.Addr().Unmap(); {
	case s.PublicURL != "":
		reach.Origin = s.PublicURL
	case !isLoopback(c.Request().Host):
		reach.Origin = c.Scheme() + "://" + c.Request().Host
	case address.IsLoopback():
		reach.LoopbackOnly = true
	case !address.IsUnspecified():
		reach.Origin = "http://" + netip.AddrPortFrom(address, reach.Port).String()
	default:
		if own := ownAddress(); own.IsValid() {
			reach.Origin = "http://" + netip.AddrPortFrom(own, reach.Port).String()
		}
	}
	return reach
}

func isLoopback(host string) bool {
	host = withoutPort(host)
	address, err := netip.ParseAddr(strings.Trim(host, "[]"))
	return strings.EqualFold(host, "localhost") || (err == nil && (address.IsLoopback() || address.IsUnspecified()))
}

// ownAddress is this machine's first on a real network. Those of containers, virtual machines and tunnels lead nowhere for a phone.
func ownAddress() (found netip.Addr) {
	networks, _ := net.Interfaces() // with none, the page says that no address was found
	for _, network := range networks {
		addresses, _ := network.Addrs()
		virtual := network.Flags&net.FlagPointToPoint != 0
		for _, prefix := range []string{"docker", "br-", "bridge", "veth", "vEthernet", "virbr", "vmnet", "VMware", "VirtualBox"} {
			virtual = virtual || strings.HasPrefix(network.Name, prefix)
		}
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil && !virtual && network.Flags&net.FlagRunning != 0 && prefix.Addr().Is4() && prefix.Addr().IsGlobalUnicast() {
				return prefix.Addr()
			}
		}
	}
	return found
}

func (s *Server) testPage(c echo.Context, room class.Classroom) error {
	return page(c, http.StatusOK, views.RoomTest(s.site(c), room))
}

// testSocket proves the part that proxies and campus networks most often break.
func (s *Server) testSocket(c echo.Context, room class.Classroom) error {
	return s.withScreen(c, func(screen *broadcast.Screen) error {
		if !class.IsInstructor(ownerOf(c)) {
			s.hall.Room(room.Code).Tests.Add(1)
		}
		return screen.WriteMessage(websocket.TextMessage, []byte("{}"))
	})
}
