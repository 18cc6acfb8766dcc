package web

import (
	"fmt"
	"math"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/class"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/recorder/quota"
)

// The last words of the routes that make room, and of those that need next to none.
var (
	makesRoom   = []string{"delete", "erase"}
	needsNoRoom = []string{"cancel", "revoke", "rename", "share", "sign-in", "sign-out", "forget", "link", "join", "vote", "return-code", "not-me", "weaknesses"}
)

// ration holds changes to the quota. It goes by the cookie and never by the address, which a whole hall may share.
// Who is behind the cookie is looked up only once a limit has been reached.
func (s *Server) ration(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if c.Request().Method != http.MethodPost || throughGateway(c) {
			return next(c)
		}
		if excess, wait := s.Quota.Rate.Count(cookieOf(c), time.Now()); excess != quota.Within {
			if err := s.refuseRate(c, excess, wait); err != nil {
				return err
			}
		}
		switch route := c.Path(); {
		case slices.Contains(makesRoom, path.Base(route)):
			c.Response().Before(func() { s.recount(c) })
		case slices.Contains(needsNoRoom, path.Base(route)), path.Base(route) == ":secret", strings.Contains(route, "/visits/"), !s.Quota.Storage.Tight():
		default:
			owner, err := s.asker(c)
			if err == nil {
				err = s.refuseStorage(c, owner)
			}
			if err != nil {
				return err
			}
		}
		return next(c)
	}
}

// asker names who is asking, before identify has.
func (s *Server) asker(c echo.Context) (string, error) {
	if token, bearer := strings.CutPrefix(c.Request().Header.Get(echo.HeaderAuthorization), "Bearer "); bearer && s.InstructorToken != "" && sameSecret(token, s.InstructorToken) {
		return class.FirstInstructor, nil
	}
	return s.class.Owner(c.Request().Context(), cookieOf(c))
}

// spared lets instructors past any limit, and students past those for all, so that strangers cannot stop a class.
func (s *Server) spared(c echo.Context, owner string, excess quota.Excess) (bool, error) {
	if excess == quota.Within || class.IsInstructor(owner) {
		return true, nil
	}
	if excess == quota.OverOwn {
		return false, nil
	}
	return s.class.Enrolled(c.Request().Context(), owner)
}

func (s *Server) refuseRate(c echo.Context, excess quota.Excess, wait time.Duration) error {
	owner, err := s.asker(c)
	if err != nil {
		return err
	}
	if spared, err := s.spared(c, owner, excess); spared || err != nil {
		return err
	}
	limit := "you have made " + words.Count(s.Quota.Limits.ChangesEach, "change") + " within a minute, which is the limit for one person"
	if excess == quota.OverTotal {
		limit = "this server has taken " + words.Count(s.Quota.Limits.ChangesTotal, "change") + " within a minute, which is its limit"
	}
	seconds := int(math.Ceil(wait.Seconds()))
	c.Response().Header().Set(echo.HeaderRetryAfter, strconv.Itoa(seconds))
	return echo.NewHTTPError(http.StatusTooManyRequests, limit+"; try again in "+words.Count(seconds, "second"))
}

func (s *Server) refuseStorage(c echo.Context, owner string) error {
	excess := s.Quota.Storage.Excess(owner)
	if spared, err := s.spared(c, owner, excess); spared || err != nil {
		return err
	}
	if excess == quota.OverOwn {
		return echo.NewHTTPError(http.StatusInsufficientStorage, fmt.Sprintf(
			"you have stored %s MB, which is the limit for one person; delete some runs on the Runs page, or erase your record on the Progress page", words.Number(s.Quota.Limits.StorageMBEach)))
	}
	return echo.NewHTTPError(http.StatusInsufficientStorage, fmt.Sprintf(
		"visitors have stored %s MB, which is this server's limit for those in no class; join your class, or ask the operator to raise storage_mb_total", words.Number(s.Quota.Limits.StorageMBTotal)))
}

// recount comes before the answer to a deletion, so that the next request finds the room.
func (s *Server) recount(c echo.Context) {
	if owner := ownerOf(c); owner != "" && !class.IsInstructor(owner) {
		if err := s.Quota.Storage.Recount(c.Request().Context(), owner); err != nil && c.Request().Context().Err() == nil {
			s.Log.Warn("a person's storage could not be counted", "error", err)
		}
	}
}
