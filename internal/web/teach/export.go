package teach

import (
	"github.com/labstack/echo/v4"

	"roundtrip/internal/authoring"
	"roundtrip/internal/export"
	"roundtrip/internal/web"
)

// downloadSite answers with the static site as a zip file. It has no lesson that the instructor's students cannot open.
func (h Desk) downloadSite(c echo.Context) error {
	lessons, err := h.Studio.ForStudents(web.Context(c), web.Owner(c), c.QueryParam("course"))
	if err != nil {
		return err
	}
	files, err := export.Site(web.Context(c), h.Studio.Sandbox, lessons)
	if err != nil {
		return err
	}
	return sendZip(c, authoring.SlugOf(lessons.Title, "course")+"-site", authoring.Files(files))
}

func sendZip(c echo.Context, name string, files authoring.Files) error {
	c.Response().Header().Set(echo.HeaderContentType, "application/zip")
	web.NameFile(c, "attachment", name+".zip")
	return files.WriteZip(c.Response(), name)
}
