package web

import (
	"errors"
	"io"
	"math"
	"mime"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/platform/text"
	"roundtrip/internal/platform/words"
)

// decodeBody refuses a request whose text is not valid, so that no handler drops or replaces bytes in silence.
func decodeBody(c echo.Context) error {
	request := c.Request()
	if err := checkFields(request.URL.Query()); err != nil {
		return err
	}
	if IsMultipart(c) {
		return parseMultipart(c)
	}
	data, err := io.ReadAll(request.Body)
	if err != nil {
		return err
	}
	body, err := text.Decode(data)
	if err != nil {
		return notText("the request's body", err)
	}
	if request.Body = io.NopCloser(strings.NewReader(body)); IsJSON(c) {
		return nil
	}
	fields, _ := url.ParseQuery(body) // whoever needs a form says so if it is none
	return checkFields(fields)
}

// IsMultipart reports whether the body is a form that may hold files.
func IsMultipart(c echo.Context) bool {
	kind, _, _ := mime.ParseMediaType(c.Request().Header.Get(echo.HeaderContentType))
	return kind == echo.MIMEMultipartForm
}

// parseMultipart checks a form's text fields. Its files stay bytes, and stay in memory, which the route's limit bounds.
func parseMultipart(c echo.Context) error {
	if err := c.Request().ParseMultipartForm(math.MaxInt32); IsA[*http.MaxBytesError](err) || errors.Is(err, errStalled) {
		return err
	}
	return checkFields(c.Request().PostForm)
}

func checkFields(fields url.Values) error {
	for name, values := range fields {
		for _, value := range values {
			if _, err := text.Decode([]byte(name + "=" + value)); err != nil {
				return notText("the field "+strconv.Quote(words.Clip(name, 60)), err)
			}
		}
	}
	return nil
}

func notText(what string, err error) error {
	invalid, _ := errors.AsType[text.Invalid](err)
	const advice = "send it as UTF-8, and if it comes from a file, save that as UTF-8"
	return refuse.Invalidf("%s is not UTF-8 text in its line %d; "+advice, what, invalid.Line)
}

// Uploaded reads the one file of a form.
func Uploaded(c echo.Context) (name string, data []byte, err error) {
	if err := parseMultipart(c); err != nil {
		return "", nil, err
	}
	file, header, err := c.Request().FormFile("file")
	if err != nil {
		return "", nil, refuse.Invalidf(`choose a file, or send one as "file" in a multipart form`)
	}
	data, err = io.ReadAll(file)
	return header.Filename, data, errors.Join(err, file.Close())
}
