package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/interop/transcript"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/throttle"
	"roundtrip/internal/platform/words"
	"roundtrip/views"
)

const (
	importPath       = "/api/imports"
	maxImportBytes   = transcript.MaxBytes + 1<<16 // with room for a form around the file
	maxRunsPerImport = 1000
	progressLines    = "application/x-ndjson"
)

// Reading a file takes many times its size in memory, so files take turns. Small ones do not wait behind a large one.
const (
	smallImportsAtOnce  = 4
	largeImportsAtOnce  = 1
	largeImportsWaiting = 8
)

// importer rations imports, which cost more memory and disk than anything else that a visitor may do.
type importer struct {
	*Server
	small, large places
	queue        places // for a large one
	megabytes    *throttle.Throttle
}

// places has room for so many at once.
type places chan struct{}

func (p places) await(ctx context.Context) error {
	select {
	case p <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p places) leave() { <-p }

func (s *Server) routeImport(e *echo.Echo, get getter) {
	i := importer{s, make(places, smallImportsAtOnce), make(places, largeImportsAtOnce), make(places, largeImportsAtOnce+largeImportsWaiting),
		&throttle.Throttle{Each: 300, Total: 4000, Window: time.Hour}}
	get("/import", func(c echo.Context) error { return page(c, http.StatusOK, views.Import(s.site(c), nil, "")) }, s.identify)
	e.POST(importPath, i.post, s.identify)
}

// post answers a plain form with a page, a program with JSON, and the page's script with a line for each bit of progress.
func (i importer) post(c echo.Context) error {
	send := func(line echo.Map) {
		c.Response().Header().Set(echo.HeaderContentType, progressLines)
		_, _ = c.Response().Write(append(jsontext.Encode(line), '\n')) // whoever has left has cancelled the work too
		c.Response().Flush()
	}
	streams := strings.Contains(c.Request().Header.Get(echo.HeaderAccept), progressLines)
	found, err := i.take(c, transcript.Paced(150*time.Millisecond, func(doing string, done, of int) {
		if streams {
			send(echo.Map{"doing": doing, "done": done, "of": of})
		}
	}))
	switch status, message := explain(err); {
	case err == nil && wantsPage(c):
		return page(c, http.StatusCreated, views.Import(i.site(c), found, ""))
	case err == nil && streams:
		outcome, err := html(c.Request().Context(), views.Imported(found))
		send(echo.Map{"html": outcome})
		return err
	case err == nil:
		return c.JSON(http.StatusCreated, importJSON(found))
	case c.Response().Committed:
		send(echo.Map{"error": message})
	case wantsPage(c) && status != http.StatusInternalServerError:
		return page(c, status, views.Import(i.site(c), nil, words.Sentence(message)))
	}
	return err
}

func (i importer) take(c echo.Context, progress transcript.Progress) (*transcript.Import, error) {
	ctx := c.Request().Context()
	leave, err := i.awaitTurn(c.Request())
	if err != nil {
		return nil, err
	}
	defer leave()
	data, err := importedFile(c)
	if err != nil {
		return nil, refusedImport(err)
	}
	refund, err := i.charge(ownerOf(c), len(data))
	if err != nil {
		return nil, err
	}
	found, err := transcript.Read(ctx, data, progress)
	if err == nil && len(found.Runs) > maxRunsPerImport {
		err = fmt.Errorf("it holds %s, and the server takes %s from one file; split it, or use the command `roundtrip import --data`",
			words.Count(len(found.Runs), "conversation"), words.Number(maxRunsPerImport))
	}
	if err != nil {
		refund()
		return nil, refusedImport(err)
	}
	return found, found.Store(ctx, i.Recorder, ownerOf(c), progress)
}

// awaitTurn takes in a small file before it takes a place, so that a slow sender holds none. A large file waits unread.
func (i importer) awaitTurn(request *http.Request) (leave func(), err error) {
	if request.ContentLength > maxImportBytes {
		return nil, refusedImport(transcript.ErrTooLarge)
	}
	if request.ContentLength <= maxBodyBytes { // or unknown
		start, err := io.ReadAll(io.LimitReader(request.Body, maxBodyBytes+1))
		if err != nil {
			return nil, refusedImport(err)
		}
		if request.Body = io.NopCloser(io.MultiReader(bytes.NewReader(start), request.Body)); len(start) <= maxBodyBytes {
			return i.small.leave, i.small.await(request.Context())
		}
	}
	select {
	case i.queue <- struct{}{}:
	default:
		return nil, echo.NewHTTPError(http.StatusTooManyRequests, fmt.Sprintf("files over %s are imported one at a time, and %d are waiting already; try again in a minute", words.Size(maxBodyBytes), largeImportsWaiting))
	}
	if err := i.large.await(request.Context()); err != nil {
		i.queue.leave()
		return nil, err
	}
	return func() { i.large.leave(); i.queue.leave() }, nil
}

// charge counts each megabyte begun, or none if they do not all fit.
func (i importer) charge(owner string, size int) (refund func(), _ error) {
	counted := 0
	refund = func() {
		for range counted {
			i.megabytes.Forgive(owner)
		}
	}
	for ; counted <= size>>20; counted++ {
		if wait := i.megabytes.Try(owner, time.Now()); wait > 0 {
			refund()
			return nil, echo.NewHTTPError(http.StatusTooManyRequests, fmt.Sprintf("an hour's imports are limited to %d MB for one person and %s MB for the server, each file counting at least 1 MB; try again in %s",
				i.megabytes.Each, words.Number(i.megabytes.Total), words.Count(int(wait.Minutes())+1, "minute")))
		}
	}
	return refund, nil
}

// importedFile takes the body as it is, or the first of a form's fields that holds anything.
func importedFile(c echo.Context) ([]byte, error) {
	if !isMultipart(c) {
		return io.ReadAll(c.Request().Body)
	}
	form, err := c.Request().MultipartReader()
	for err == nil {
		var field io.Reader
		if field, err = form.NextPart(); err == nil {
			if data, err := io.ReadAll(field); err != nil || len(bytes.TrimSpace(data)) > 0 {
				return data, err
			}
		}
	}
	if errors.Is(err, io.EOF) {
		err = errors.New("it is empty; choose a file, or paste some text")
	}
	return nil, err
}

func refusedImport(err error) error {
	if errors.Is(err, errStalled) {
		return errStalled
	}
	status := http.StatusBadRequest
	if isA[*http.MaxBytesError](err) || errors.Is(err, transcript.ErrTooLarge) {
		status, err = http.StatusRequestEntityTooLarge, transcript.ErrTooLarge
	}
	return echo.NewHTTPError(status, "this cannot be imported: "+err.Error())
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
