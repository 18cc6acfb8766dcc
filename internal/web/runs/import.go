package runs

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/interop/imports"
	"roundtrip/internal/interop/transcript"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/web"
	runview "roundtrip/views/runs"
)

const (
	maxImportBytes = transcript.MaxBytes + 1<<16 // with room for a form around the file
	progressLines  = "application/x-ndjson"
)

// Imports takes other programs' transcripts.
type Imports struct{ Importer *imports.Importer }

// Routes lists them.
func (h Imports) Routes() []web.Route {
	return []web.Route{
		web.Page("/import", web.Visitors, func(c echo.Context) error { return web.Show(c, runview.Import(web.Site(c), nil, "")) }),
		web.Change("/api/imports", web.Visitors, web.Stores, h.post).Upload(maxImportBytes),
	}
}

// post answers a plain form with a page, a program with JSON, and the page's script with a line for each bit of progress.
func (h Imports) post(c echo.Context) error {
	send := func(line echo.Map) {
		c.Response().Header().Set(echo.HeaderContentType, progressLines)
		_, _ = c.Response().Write(append(jsontext.Encode(line), '\n')) // whoever has left has cancelled the work too
		c.Response().Flush()
	}
	streams := strings.Contains(c.Request().Header.Get(echo.HeaderAccept), progressLines)
	found, err := h.take(c, transcript.Paced(150*time.Millisecond, func(doing string, done, of int) {
		if streams {
			send(echo.Map{"doing": doing, "done": done, "of": of})
		}
	}))
	switch status, message := web.Explain(err); {
	case err == nil && web.WantsPage(c):
		return web.Render(c, http.StatusCreated, runview.Import(web.Site(c), found, ""))
	case err == nil && streams:
		outcome, err := web.HTML(web.Context(c), runview.Imported(found))
		send(echo.Map{"html": outcome})
		return err
	case err == nil:
		return c.JSON(http.StatusCreated, importJSON(found))
	case c.Response().Committed:
		send(echo.Map{"error": message})
	case web.WantsPage(c) && status != http.StatusInternalServerError:
		return web.Render(c, status, runview.Import(web.Site(c), nil, words.Sentence(message)))
	}
	return err
}

func (h Imports) take(c echo.Context, progress transcript.Progress) (found *transcript.Import, err error) {
	if c.Request().ContentLength > maxImportBytes {
		return nil, imports.Refusal(transcript.ErrTooLarge)
	}
	file, err := importedFile(c)
	if err == nil {
		found, err = h.Importer.Import(web.Context(c), web.Owner(c), file, c.Request().ContentLength, progress)
	}
	if web.IsA[*http.MaxBytesError](err) {
		return nil, imports.Refusal(transcript.ErrTooLarge)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, imports.Refusal(errors.New("it breaks off; send it again"))
	}
	return found, err
}

// importedFile takes the body as it is, or the first of a form's fields that holds anything.
func importedFile(c echo.Context) (io.Reader, error) {
	if !web.IsMultipart(c) {
		return c.Request().Body, nil
	}
	form, err := c.Request().MultipartReader()
	for err == nil {
		var field io.Reader
		if field, err = form.NextPart(); err == nil {
			file := bufio.NewReader(field)
			if start, end := file.Peek(file.Size()); !errors.Is(end, io.EOF) || len(bytes.TrimSpace(start)) > 0 {
				return file, nil
			}
		}
	}
	if errors.Is(err, io.EOF) {
		err = errors.New("it is empty; choose a file, or paste some text")
	}
	if status, _ := web.Explain(err); status == http.StatusInternalServerError { // the form itself is at fault
		err = imports.Refusal(err)
	}
	return nil, err
}

func importJSON(found *transcript.Import) echo.Map {
	runs := make([]echo.Map, len(found.Runs))
	for i, run := range found.Runs {
		runs[i] = echo.Map{"id": run.ID, "name": run.Name, "steps": len(run.Steps), "from": run.Setup.Imported}
	}
	return echo.Map{
		"id": found.Runs[0].ID, "runs": runs, "already_stored": found.AlreadyStored,
		"masked": found.Masked, "warnings": append([]string{}, found.Warnings...),
	}
}
