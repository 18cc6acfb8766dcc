package study

import (
	"context"
	"slices"
	"time"

	"roundtrip/internal/assess"
	"roundtrip/internal/assess/progress"
	"roundtrip/internal/lesson"
	"roundtrip/internal/run"
)

// pose works a question out on the runs that everyone is shown.
func (s Study) pose(ctx context.Context, in *lesson.Lesson, question lesson.Question) (assess.Posed, error) {
	runs := assess.Runs{}
	for _, slug := range question.Scenarios() {
		page, _ := in.Page(slug)
		recording, err := s.Runner.Recorded(ctx, page.Scenario, run.DialectOr(""))
		if err != nil {
			return assess.Posed{}, err
		}
		runs[slug] = &recording.Run
	}
	return assess.Pose(question, runs), nil
}

// SelfCheck gives a lesson's questions as a person left them.
func (s Study) SelfCheck(ctx context.Context, owner string, in *lesson.Lesson) (_ []assess.Judged, err error) {
	posed := make([]assess.Posed, len(in.Questions))
	for i, question := range in.Questions {
		if posed[i], err = s.pose(ctx, in, question); err != nil {
			return nil, err
		}
	}
	return s.asLeft(ctx, owner, in.Slug, "", posed...)
}

// Answer takes a try at a question of a self-check. A try in the review does not move the person's place in the course.
func (s Study) Answer(ctx context.Context, owner string, in *lesson.Lesson, id string, given assess.Given, inReview bool) (assess.Judged, error) {
	question, found := lesson.FindQuestion(in.Questions, id)
	if !found {
		return assess.Judged{}, ErrNoQuestion
	}
	posed, err := s.pose(ctx, in, question)
	if err == nil && !inReview {
		err = s.History.Visit(ctx, owner, in, lesson.SelfCheck)
	}
	if err != nil {
		return assess.Judged{}, err
	}
	return s.keep(ctx, posed, given, assess.Answer{Owner: owner, Lesson: in.Slug})
}

// mostInReview keeps a sitting short. The rest come on the next visit.
const mostInReview = 10

// Sitting is one visit to the review.
type Sitting struct {
	Questions []Due
	Due       int
	Later     []progress.Missed
	Early     bool // nothing is due, and the person asked to review anyway
}

// Due is a question in a sitting.
type Due struct {
	Lesson *lesson.Lesson
	assess.Judged
}

// Review deals the questions that are due. One that has just been answered is no longer due, so it is named, and comes first with its verdict.
func (s Study) Review(ctx context.Context, owner string, lessons *lesson.Course, early bool, slug, answered string) (Sitting, error) {
	standing, err := s.Progress(ctx, owner, lessons)
	if err != nil {
		return Sitting{}, err
	}
	due, later := standing.Review(time.Now())
	sitting := Sitting{Due: len(due), Later: later, Early: early && due == nil}
	if sitting.Early {
		due = progress.Mixed(later)
	}
	if sitting.Questions, err = s.justAnswered(ctx, owner, lessons, slug, answered); err != nil {
		return sitting, err
	}
	due = slices.DeleteFunc(due, func(one progress.Missed) bool { return one.Lesson.Slug == slug && one.Question.ID == answered })
	for _, missed := range due[:min(len(due), mostInReview-len(sitting.Questions))] {
		posed, err := s.pose(ctx, missed.Lesson, missed.Question)
		if err != nil {
			return sitting, err
		}
		sitting.Questions = append(sitting.Questions, Due{missed.Lesson, assess.Judged{Posed: posed}})
	}
	return sitting, nil
}

func (s Study) justAnswered(ctx context.Context, owner string, lessons *lesson.Course, slug, id string) ([]Due, error) {
	in, found := lessons.Lesson(slug)
	if !found {
		return nil, nil
	}
	question, found := lesson.FindQuestion(in.Questions, id)
	if !found {
		return nil, nil
	}
	posed, err := s.pose(ctx, in, question)
	if err != nil {
		return nil, err
	}
	judged, err := s.asLeft(ctx, owner, slug, "", posed)
	return []Due{{in, judged[0]}}, err
}
