package classes

import (
	"cmp"
	"encoding/base64"
	"net/http"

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
	upload.encoding = cmp.Or(confirmed, c.FormValue("encoding"))
	upload.preview = (web.WantsPage(c) && confirmed == "") || c.QueryParams().Has("preview")
	return upload, err
}

// previewRoster saves nothing. Its form goes back to the same address, with the fields that came beside the file.
func previewRoster(c echo.Context, upload rosterUpload, className string, beside map[string]string) error {
	entries, err := roster.Read(upload.data, upload.encoding)
	if err == nil && !web.WantsPage(c) {
		return c.JSON(http.StatusOK, echo.Map{"students": entries})
	}
	preview := classview.RosterPreview{
		Class: className, Action: c.Request().URL.Path, Beside: beside, Data: upload.data,
		Encoding: cmp.Or(upload.encoding, "utf-8"), Entries: entries, Readings: roster.Readings(upload.data),
	}
	if err != nil && (!web.WantsPage(c) || preview.Readings == nil) {
		return err
	}
	return web.Show(c, classview.CheckRoster(web.Site(c), preview))
}

func (h Classes) uploadRoster(c echo.Context, room classroom.Class) error {
	upload, err := uploadedRoster(c)
	switch {
	case err != nil:
		return err
	case upload.data == nil:
		return refuse.Invalid(`choose a file, or send one as "file" in a multipart form`)
	case upload.preview:
		return previewRoster(c, upload, room.Name, nil)
	}
	entries, err := roster.Read(upload.data, upload.encoding)
	if err != nil {
		return err
	}
	matched, err := h.Classes.TakeRoster(web.Context(c), room.Code, entries)
	if err != nil || web.WantsPage(c) {
		return web.Done(c, classview.ClassPath(room, "")+"?roster#students", err)
	}
	return c.JSON(http.StatusOK, echo.Map{"matched": matched, "added": len(entries) - matched})
}
