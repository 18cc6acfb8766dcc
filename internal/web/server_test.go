package web_test

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/account"
	"roundtrip/internal/authoring/library"
	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/recorder/quota"
	"roundtrip/internal/testkit"
	"roundtrip/internal/web"
)

func TestMain(m *testing.M) { testkit.Main(m) }

type client struct {
	t   *testing.T
	url string
	*http.Client
}

// serve puts routes behind the real middleware, with room for three changes a minute.
func serve(t *testing.T, routes ...web.Route) client {
	database := testkit.Database(t)
	lessons, err := library.Open(t.Context(), database, testkit.Sandbox(t), &lesson.Course{}, nil)
	testkit.Must(t, err)
	lessons.TeachersOf = func(context.Context, string) ([]string, error) { return nil, nil }
	limits := quota.DefaultLimits()
	limits.ChangesEach = 3
	visitors := func(context.Context, []string) (map[string]quota.Standing, error) { return nil, nil }
	server := &web.Server{
		DB: database, People: &account.People{DB: database}, Library: lessons, Log: slog.New(slog.DiscardHandler), InstructorToken: "token",
		Quota: &quota.Quota{
			Limits: limits, Standings: visitors, Rate: quota.NewRate(limits), Storage: quota.NewStorage(database, limits, nil, visitors),
		},
	}
	handler, err := server.Handler(routes)
	testkit.Must(t, err)
	listening := httptest.NewServer(handler)
	t.Cleanup(listening.Close)
	jar, err := cookiejar.New(nil)
	testkit.Must(t, err)
	return client{t, listening.URL, &http.Client{Jar: jar}}
}

// want sends "METHOD /path", with headers as "Name: value", and gives the body of the answer.
func (c client) want(status int, line, body string, headers ...string) string {
	c.t.Helper()
	method, path, _ := strings.Cut(line, " ")
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.url+path, strings.NewReader(body))
	testkit.Must(c.t, err)
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		if request.Header.Set(name, value); name == "Host" {
			request.Host = value
		}
	}
	response, err := c.Do(request)
	testkit.Must(c.t, err)
	answer, err := io.ReadAll(response.Body)
	testkit.Must(c.t, errors.Join(err, response.Body.Close()))
	if response.StatusCode != status {
		c.t.Errorf("%s %v: got %d, want %d: %.200s", line, headers, response.StatusCode, status, answer)
	}
	return string(answer)
}

func sayWho(c echo.Context) error { return c.String(http.StatusOK, web.Owner(c)) }

func TestARouteLetsInThoseThatItNames(t *testing.T) {
	c := serve(t,
		web.Data("/teach/open", web.Visitors, sayWho), web.Data("/closed", web.Instructors, sayWho), web.Data("/any", web.Anyone, sayWho))
	if first := c.want(200, "GET /teach/open", ""); first != c.want(200, "GET /teach/open", "") || first == account.Stranger().ID {
		t.Errorf("the visitor %s was not known again", first)
	}
	c.want(403, "GET /closed", "")
	testkit.Holds(t, c.want(403, "GET /closed", "", "Accept: text/html"), "Sign in to teach")
	c.want(401, "GET /closed", "", "Authorization: Bearer wrong")
	testkit.Holds(t, c.want(200, "GET /closed", "", "Authorization: Bearer token"), account.FirstInstructor().ID)
	testkit.Holds(t, c.want(200, "GET /any", "", "Authorization: Bearer token"), account.Stranger().ID)
}

func TestOtherSitesCannotActThroughABrowser(t *testing.T) {
	c := serve(t,
		web.Change("/do", web.Visitors, web.Light, sayWho), web.Socket("/ws", web.Visitors, sayWho), web.Data("/up", web.Monitors, sayWho))
	c.want(200, "POST /do", "", "Origin: "+c.url)
	c.want(403, "POST /do", "", "Origin: https://other.example")
	c.want(403, "POST /do", "", "Sec-Fetch-Site: same-site")
	c.want(403, "GET /ws", "", "Origin: https://other.example", "Upgrade: websocket")
	c.want(403, "POST /do", "", "Host: other.example")
	c.want(200, "GET /up", "", "Host: other.example")
}

func TestOnlyChangesCountAgainstTheRate(t *testing.T) {
	c := serve(t, web.Change("/do", web.Visitors, web.Light, sayWho), web.Data("/read", web.Visitors, sayWho))
	for range 3 {
		c.want(200, "GET /read", "")
		c.want(200, "POST /do", "")
	}
	testkit.Holds(t, c.want(429, "POST /do", ""), "3 changes within a minute")
	c.want(200, "GET /read", "")
}

func TestABodyMustBeTextWithinTheRoutesLimit(t *testing.T) {
	c := serve(t, web.Change("/do", web.Visitors, web.Light, sayWho).UpTo(20))
	c.want(200, "POST /do", "name=Zo%C3%AB")
	testkit.Holds(t, c.want(400, "POST /do", "name=Zo%EB"), "not UTF-8")
	c.want(413, "POST /do", strings.Repeat("x", 21))
	c.want(415, "POST /do", "x", "Content-Encoding: gzip")
}

func TestARefusalIsExplainedAndAFailureIsNot(t *testing.T) {
	c := serve(t,
		web.Page("/page", web.Visitors, func(echo.Context) error { return refuse.NotFound("there is no <such> thing") }),
		web.Data("/data", web.Visitors, func(echo.Context) error { return refuse.Conflict("it is too late") }),
		web.Data("/broken", web.Visitors, func(echo.Context) error { return errors.New("/secret/path") }),
		web.Data("/panics", web.Visitors, func(echo.Context) error { panic("/secret/path") }))
	testkit.Holds(t, c.want(404, "GET /page", ""), "<h1>Not found", "There is no &lt;such&gt; thing.")
	testkit.Holds(t, c.want(409, "GET /data", ""), `{"error":"it is too late"}`)
	testkit.Lacks(t, c.want(500, "GET /broken", "")+c.want(500, "GET /panics", ""), "secret")
}
