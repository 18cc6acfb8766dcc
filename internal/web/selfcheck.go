package web

import (
	"net/http"
	"net/url"
	"time"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/assess"
	"roundtrip/internal/assess/progress"
	"roundtrip/internal/class"
	"roundtrip/internal/lesson"
	"roundtrip/views"
)

// pose works a question out on the runs that everyone is shown.
func (s *Server) pose(c echo.Context, lesson *lesson.Lesson, question lesson.Question, inReview bool) (views.Asked, error) {
	runs := assess.Runs{}
	for _, slug := range question.Scenarios() {
		part, _ := lesson.Page(slug)
		run, err := s.Runner.Recorded(c.Request().Context(), part.Scenario, dialectOr(""))
		if err != nil {
			return views.Asked{}, err
		}
		runs[slug] = &run.Run
	}
	return views.AskedInLesson(lesson, assess.Pose(question, runs), inReview), nil
}

func (s *Server) selfCheckPage(c echo.Context, lesson *lesson.Lesson, part *lesson.Page) error {
	chosen, err := s.class.Chosen(c.Request().Context(), ownerOf(c), lesson.Slug, "")
	all := make([]views.Asked, len(lesson.Questions))
	for i := 0; i < len(all) && err == nil; i++ {
		if all[i], err = s.pose(c, lesson, lesson.Questions[i], false); err == nil {
			all[i], err = s.withVerdict(c, all[i], chosen)
		}
	}
	if err != nil {
		return err
	}
	return page(c, http.StatusOK, views.LessonCheck(s.site(c), lesson, part, all))
}

func (s *Server) questionIn(c echo.Context, lessonSlug, id string) (*lesson.Lesson, lesson.Question, bool) {
	l, found := s.course(c).Lesson(lessonSlug)
	if !found {
		return nil, lesson.Question{}, false
	}
	question, found := lesson.FindQuestion(l.Questions, id)
	return l, question, found
}

func (s *Server) answer(c echo.Context) error {
	l, question, found := s.questionIn(c, c.Param("lesson"), c.Param("question"))
	if !found {
		return errNoQuestion
	}
	inReview := c.QueryParam("from") == "review"
	asked, err := s.pose(c, l, question, inReview)
	if err != nil {
		return err
	}
	backTo := "/review?" + url.Values{"lesson": {l.Slug}, "answered": {question.ID}}.Encode()
	if !inReview {
		if backTo, err = views.LessonPath(l, lesson.SelfCheck), s.notePlace(c, l, lesson.SelfCheck); err != nil {
			return err
		}
	}
	return s.takeAnswer(c, asked, class.Answer{Lesson: l.Slug}, backTo)
}

// mostInReview keeps a sitting short. The rest come on the next visit.
const mostInReview = 10

func (s *Server) reviewPage(c echo.Context) error {
	standing, err := s.progressOf(c)
	if err != nil {
		return err
	}
	due, later := standing.Review(time.Now())
	review := views.Review{Due: len(due), Later: later, Early: c.QueryParam("early") != "" && due == nil}
	if review.Early {
		due = progress.Mixed(later)
	}
	// Without scripts, a question that has just been answered is no longer due, but its verdict must still show.
	lesson, question, answered := s.questionIn(c, c.QueryParam("lesson"), c.QueryParam("answered"))
	if answered {
		due = append([]progress.Missed{{Lesson: lesson, Question: question}}, due...)
	}
	for i, missed := range due[:min(len(due), mostInReview)] {
		asked, err := s.pose(c, missed.Lesson, missed.Question, true)
		if again := answered && missed.Lesson == lesson && missed.Question.ID == question.ID; again && i > 0 {
			continue
		} else if again && err == nil {
			var chosen map[string][]string
			if chosen, err = s.class.Chosen(c.Request().Context(), ownerOf(c), lesson.Slug, ""); err == nil {
				asked, err = s.withVerdict(c, asked, chosen)
			}
		}
		if review.Questions = append(review.Questions, asked); err != nil {
			return err
		}
	}
	return page(c, http.StatusOK, views.ReviewPage(s.site(c), review))
}
