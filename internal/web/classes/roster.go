package classes

import (
	"cmp"
	"encoding/base64"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/classroom"
	"roundtrip/internal/classroom/roster"
	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/web"
	classview "roundtrip/views/classes"
)

// rosterUpload is a roster on its way in. A browser sees its names first, and then sends it again as "data".
type rosterUpload struct {
	data     []byte // nil if the form has none
	encoding string
	columns  []roster.Meaning // nil leaves them to the header
	header   string           // "true" or "false", if the file leaves that in doubt
	preview  bool
}

// maxRosterBytes has room for the largest roster in base64.
const maxRosterBytes = 2 * roster.MaxBytes

func uploadedRoster(c echo.Context) (upload rosterUpload, err error) {
	_, err = c.FormFile("file")
	switch {
	case web.IsA[*http.MaxBytesError](err):
		return upload, err
	case err == nil:
		_, upload.data, err = web.Uploaded(c)
	case c.FormValue("data") == "":
		return upload, nil
	default:
		if upload.data, err = base64.StdEncoding.DecodeString(c.FormValue("data")); err != nil {
			return upload, refuse.Invalid("the form is damaged; choose the file again")
		}
	}
	confirmed := c.FormValue("save_as")
	upload.encoding = cmp.Or(confirmed, c.FormValue("encoding"), c.FormValue("read_as"))
	upload.preview = (web.WantsPage(c) && confirmed == "") || c.QueryParams().Has("preview")
	if c.FormValue("read_as") == "" || c.FormValue("encoding") == "" { // in another encoding, the titles are read afresh
		fields := c.Request().Form
		for meaning := range strings.FieldsSeq(strings.ReplaceAll(strings.Join(fields["columns"], ","), ",", " ")) {
			upload.columns = append(upload.columns, roster.Meaning(meaning))
		}
		upload.header = c.FormValue("header")
	}
	return upload, err
}

func (u rosterUpload) read() (table roster.Table, entries []roster.Entry, err error) {
	table, err = roster.Open(u.data, u.encoding)
	if err == nil && u.header != "" {
		table = table.WithHeader(u.header == "true")
	}
	if err == nil && u.columns != nil {
		table, err = table.WithColumns(u.columns)
	}
	if err == nil {
		entries, err = table.Entries()
	}
	return table, entries, err
}

// toSave gives the entries if the upload is to be saved. Otherwise it has answered with a preview, which saves nothing.
// Its form goes back to the same address, with the fields that came beside the file.
func (u rosterUpload) toSave(c echo.Context, className string, beside map[string]string) ([]roster.Entry, error) {
	table, entries, err := u.read()
	switch {
	case err == nil && !u.preview:
		return entries, nil
	case err == nil && !web.WantsPage(c):
		return nil, c.JSON(http.StatusOK, echo.Map{"students": entries, "columns": table.Columns()})
	case !web.WantsPage(c):
		return nil, err
	}
	preview := classview.RosterPreview{
		Class: className, Action: c.Request().URL.Path, Beside: beside, Data: u.data,
		Encoding: cmp.Or(u.encoding, "utf-8"), Table: table, Entries: entries, Problem: err, Readings: roster.Readings(u.data),
	}
	if len(table.Columns()) == 0 && preview.Readings == nil {
		return nil, err
	}
	return nil, web.Show(c, classview.CheckRoster(web.Site(c), preview))
}

func (h Classes) uploadRoster(c echo.Context, room classroom.Class) error {
	upload, err := uploadedRoster(c)
	switch {
	case err != nil:
		return err
	case upload.data == nil:
		return refuse.Invalid(`choose a file, or send one as "file" in a multipart form`)
	}
	entries, err := upload.toSave(c, room.Name, nil)
	if entries == nil {
		return err
	}
	matched, err := h.Classes.TakeRoster(web.Context(c), room.Code, entries)
	if err != nil || web.WantsPage(c) {
		return web.Done(c, classview.ClassPath(room, "")+"?roster#students", err)
	}
	return c.JSON(http.StatusOK, echo.Map{"matched": matched, "added": len(entries) - matched})
}
