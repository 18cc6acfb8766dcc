package classes

import (
	"net"
	"net/netip"
	"strings"

	"github.com/gorilla/websocket"
	"github.com/labstack/echo/v4"

	"roundtrip/internal/classroom"
	"roundtrip/internal/web"
	"roundtrip/internal/web/broadcast"
	classview "roundtrip/views/classes"
)

// reach works out an address that a phone could open. The instructor's own may well be localhost.
func (h Lectures) reach(c echo.Context, room classroom.Class) classview.Reach {
	reach := classview.Reach{Code: room.Code, Port: h.Listening.Port(), Tests: int(h.Rooms.Room(room.Code).Tests.Load())}
	switch address := h.Listening.Addr().Unmap(); {
	case h.PublicURL != "":
		reach.Origin = h.PublicURL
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
	host = web.WithoutPort(host)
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
			prefix, err := netip.ParsePrefix(address.String())
			if err == nil && !virtual && network.Flags&net.FlagRunning != 0 && prefix.Addr().Is4() && prefix.Addr().IsGlobalUnicast() {
				return prefix.Addr()
			}
		}
	}
	return found
}

func testPage(c echo.Context, room classroom.Class) error {
	return web.Show(c, classview.RoomTest(web.Site(c), room))
}

// testSocket proves the part that proxies and campus networks most often break.
func (h Lectures) testSocket(c echo.Context, room classroom.Class) error {
	return h.withScreen(c, func(screen *broadcast.Screen) error {
		if !web.Asker(c).IsInstructor() {
			h.Rooms.Room(room.Code).Tests.Add(1)
		}
		return screen.WriteMessage(websocket.TextMessage, []byte("{}"))
	})
}
