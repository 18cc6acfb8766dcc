package web

import (
	"cmp"
	"encoding/base64"
	"net/http"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/class"
	"roundtrip/internal/classroom/roster"
	"roundtrip/views"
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
	case isA[*http.MaxBytesError](err):
		return upload, err
	case err == nil:
		_, upload.data, err = uploaded(c)
	case c.FormValue("data") == "":
		return upload, nil
	default:
		if upload.data, err = base64.StdEncoding.DecodeString(c.FormValue("data")); err != nil {
			return upload, badRequest("the form is damaged; choose the file again")
		}
	}
	confirmed := c.FormValue("save_as")
	upload.encoding = cmp.Or(confirmed, c.FormValue("encoding"))
	upload.preview = (wantsPage(c) && confirmed == "") || c.QueryParams().Has("preview")
	return upload, err
}

// previewRoster saves nothing. Its form goes back to the same address, with the fields that came beside the file.
func (s *Server) previewRoster(c echo.Context, upload rosterUpload, className string, beside map[string]string) error {
	entries, err := roster.Read(upload.data, upload.encoding)
	if err == nil && !wantsPage(c) {
		return c.JSON(http.StatusOK, echo.Map{"students": entries})
	}
	preview := views.RosterPreview{
		Class: className, Action: c.Request().URL.Path, Beside: beside, Data: upload.data,
		Encoding: cmp.Or(upload.encoding, "utf-8"), Entries: entries, Readings: roster.Readings(upload.data),
	}
	if err != nil && (!wantsPage(c) || preview.Readings == nil) {
		return err
	}
	return page(c, http.StatusOK, views.CheckRoster(s.site(c), preview))
}

func (s *Server) uploadRoster(c echo.Context, room class.Classroom) error {
	upload, err := uploadedRoster(c)
	switch {
	case err != nil:
		return err
	case upload.data == nil:
		return badRequest(`choose a file, or send one as "file" in a multipart form`)
	case upload.preview:
		return s.previewRoster(c, upload, room.Name, nil)
	}
	entries, err := roster.Read(upload.data, upload.encoding)
	if err != nil {
		return err
	}
	matched, err := s.class.TakeRoster(c.Request().Context(), room.Code, entries)
	if err != nil || wantsPage(c) {
		return seeOther(c, views.ClassPath(room, "")+"?roster#students", err)
	}
	return c.JSON(http.StatusOK, echo.Map{"matched": matched, "added": len(entries) - matched})
}
