package web

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/authoring/library"
	"roundtrip/internal/interop/gateway"
	"roundtrip/internal/platform/yamlfile"
)

const (
	contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-src 'self'; frame-ancestors 'self'"
	// Room for the largest scenario after JSON has escaped it.
	maxBodyBytes   = 2 * yamlfile.MaxBytes
	maxUploadBytes = maxBodyBytes + library.MaxLessonBytes
)

func safeHeaders(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set(echo.HeaderContentSecurityPolicy, contentPolicy)
		header.Set(echo.HeaderXContentTypeOptions, "nosniff")
		header.Set(echo.HeaderReferrerPolicy, "same-origin")
		header.Set(echo.HeaderCacheControl, "no-store") // or Back would show a page from before the visitor answered
		return next(c)
	}
}

// guard keeps other sites from acting through a visitor's browser.
func (s *Server) guard(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		request := c.Request()
		if !s.answersTo(request.Host) && request.URL.Path != "/healthz" {
			return echo.NewHTTPError(http.StatusForbidden, "this server does not answer to that name; its operator can add it under hosts in the config file")
		}
		changes := request.Method != http.MethodGet && request.Method != http.MethodHead
		if (changes || c.IsWebSocket()) && !sameOrigin(request) {
			return echo.NewHTTPError(http.StatusForbidden, "this request came from another site")
		}
		if bodyIsPacked(request) && !throughGateway(c) { // a gateway says so in the program's dialect
			return errCompressed
		}
		limit, readsItself := bodyRule(c)
		request.Body = http.MaxBytesReader(c.Response(), request.Body, limit)
		if changes && !readsItself {
			if err := decodeBody(c); err != nil {
				return err
			}
		}
		return next(c)
	}
}

// bodyRule gives the limit of a route's body. A route with a large one reads and decodes it itself, once it knows who asks.
func bodyRule(c echo.Context) (limit int64, readsItself bool) {
	switch {
	case throughGateway(c):
		return gateway.MaxRequestBytes, true
	case c.Path() == importPath:
		return maxImportBytes, true
	case strings.HasSuffix(c.Path(), "/upload"), strings.HasSuffix(c.Path(), "/image"):
		return maxUploadBytes, true
	case c.Path() == "/api/classes", strings.HasSuffix(c.Path(), "/roster"):
		return maxRosterBytes, false
	default:
		return maxBodyBytes, false
	}
}

// A compressed body is never unpacked, so it cannot be a bomb.
var errCompressed = echo.NewHTTPError(http.StatusUnsupportedMediaType, "the request's body is compressed, and this server unpacks none; send it as it is, without Content-Encoding")

func bodyIsPacked(request *http.Request) bool {
	encoding := strings.ToLower(request.Header.Get(echo.HeaderContentEncoding))
	return slices.Contains([]string{"gzip", "x-gzip", "deflate", "br", "zstd"}, encoding) && request.ContentLength != 0
}

// answersTo refuses names that a stranger could point at this machine. An IP address cannot be repointed.
func (s *Server) answersTo(host string) bool {
	host = withoutPort(host)
	if _, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil {
		return true
	}
	return strings.EqualFold(host, "localhost") || slices.ContainsFunc(s.Hosts, func(known string) bool { return strings.EqualFold(known, host) })
}

// sameOrigin passes scripts, which send no Origin and borrow nobody's cookie.
func sameOrigin(request *http.Request) bool {
	origin := request.Header.Get(echo.HeaderOrigin)
	if origin == "" {
		return true
	}
	parsed, err := url.Parse(origin)
	return err == nil && strings.EqualFold(parsed.Host, request.Host)
}

func withoutPort(host string) string {
	if name, _, err := net.SplitHostPort(host); err == nil {
		return name
	}
	return host
}
