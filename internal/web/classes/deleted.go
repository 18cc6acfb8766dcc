package classes

import (
	"github.com/labstack/echo/v4"

	"roundtrip/internal/assess"
	"roundtrip/internal/classroom/grades"
	"roundtrip/internal/web"
)

// unlinkDeletedRuns keeps a page from linking to the lab runs that students have deleted, or that have expired.
func (h Classes) unlinkDeletedRuns(c echo.Context, book *grades.Book) error {
	var ids []*string
	for _, row := range book.Rows {
		ids = append(ids, assess.RunIDs(row.Record.Attempts)...)
	}
	return h.Live.Runner.Recorder.ClearDeleted(web.Context(c), ids)
}
