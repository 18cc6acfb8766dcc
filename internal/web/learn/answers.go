package learn

import (
	"encoding/json"
	"fmt"
	"net/url"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/assess"
	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/run/study"
	"roundtrip/internal/sim"
	"roundtrip/internal/web"
	learnview "roundtrip/views/learn"
	questionview "roundtrip/views/question"
	"roundtrip/views/ui"
)

// bindAnswer reads an answer to a question of any type.
func bindAnswer(c echo.Context) (assess.Given, error) {
	var form struct {
		Chosen []int           `json:"chosen" form:"chosen"`
		None   bool            `json:"none" form:"none"`
		Text   string          `json:"-" form:"text"`
		Value  json.RawMessage `json:"text"` // a program may send a call's arguments as they are
		Knew   *bool           `json:"knew" form:"knew"`
		Shown  string          `json:"-" form:"shown"`
	}
	err := web.Bind(c, &form)
	given := assess.Given{Chosen: form.Chosen, None: form.None, Text: form.Text, Knew: form.Knew, Shown: form.Shown}
	if !jsontext.IsNull(form.Value) {
		given.Text = jsontext.Plain(form.Value)
	}
	for i := 0; c.Request().PostForm.Has(fmt.Sprint("side-", i)); i++ {
		given.Sides = append(given.Sides, sim.Seat(c.FormValue(fmt.Sprint("side-", i))))
	}
	return given, err
}

// showVerdict sends a browser back to the question, and gives a script the question as it now stands.
func showVerdict(c echo.Context, asked questionview.Asked, backTo string) error {
	if web.WantsPage(c) {
		return web.Redirect(c, backTo+"#"+asked.Anchor)
	}
	return web.Fragment(c, echo.Map{"verdict": asked.Verdict}, questionview.Question(asked))
}

func (h Lessons) selfCheckPage(c echo.Context, in *lesson.Lesson, page *lesson.Page) error {
	judged, err := h.Study.SelfCheck(web.Context(c), web.Owner(c), in)
	if err != nil {
		return err
	}
	var all []questionview.Asked
	for _, one := range judged {
		all = append(all, questionview.AskedInLesson(in, one, false))
	}
	return web.Show(c, learnview.LessonCheck(web.Site(c), in, page, all))
}

func (h Lessons) answer(c echo.Context) error {
	in, found := web.Course(c).Lesson(c.Param("lesson"))
	if !found {
		return study.ErrNoQuestion
	}
	given, err := bindAnswer(c)
	if err != nil {
		return err
	}
	inReview, backTo := c.QueryParam("from") == "review", ui.LessonPath(in, lesson.SelfCheck)
	judged, err := h.Study.Answer(web.Context(c), web.Owner(c), in, c.Param("question"), given, inReview)
	if err != nil {
		return err
	}
	if inReview {
		backTo = "/review?" + url.Values{"lesson": {in.Slug}, "answered": {judged.ID}}.Encode()
	}
	return showVerdict(c, questionview.AskedInLesson(in, judged, inReview), backTo)
}

func (h Lessons) reviewPage(c echo.Context) error {
	early := c.QueryParam("early") != ""
	sitting, err := h.Study.Review(web.Context(c), web.Owner(c), web.Course(c), early, c.QueryParam("lesson"), c.QueryParam("answered"))
	if err != nil {
		return err
	}
	review := learnview.Review{Due: sitting.Due, Later: sitting.Later, Early: sitting.Early}
	for _, due := range sitting.Questions {
		review.Questions = append(review.Questions, questionview.AskedInLesson(due.Lesson, due.Judged, true))
	}
	return web.Show(c, learnview.ReviewPage(web.Site(c), review))
}
