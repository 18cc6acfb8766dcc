package presenter_test

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"

	"roundtrip/internal/account"
	"roundtrip/internal/classroom"
	"roundtrip/internal/classroom/lecture"
	"roundtrip/internal/classroom/lecture/presenter"
	"roundtrip/internal/classroom/store"
	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/recorder"
	"roundtrip/internal/run"
	"roundtrip/internal/sim"
	"roundtrip/internal/testkit"
	"roundtrip/lessons"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// hall is a class of one student, Sam, in a lecture.
type hall struct {
	*presenter.Presenter
	t       *testing.T
	classes *store.Classes
}

var (
	prediction = lecture.Item{Scenario: "round-trip/works", Vote: "first-move"} // asked at step 2, revealed at step 3
	approval   = lecture.Item{Scenario: "read-or-write/approval"}
	slide      = lecture.Item{Title: "Which?", Options: "*This\nThat"}
)

// course is the built-in one, loaded once for all tests.
func course(t *testing.T) *lesson.Course {
	loaded, err := loadCourse()
	testkit.Must(t, err)
	return loaded
}

var loadCourse = sync.OnceValues(func() (*lesson.Course, error) { return lesson.Load(lessons.Files, "lessons") })

// present starts a lecture, and shows its first item.
func present(t *testing.T, items ...lecture.Item) hall {
	t.Parallel()
	ctx, teacher, lessons := t.Context(), account.FirstInstructor(), course(t)
	database, err := db.Open(ctx, t.TempDir())
	testkit.Must(t, err)
	t.Cleanup(func() { _ = database.Close() })
	runner := run.New(run.Parts{Recorder: recorder.New(database), Sandbox: testkit.Sandbox(t), Log: slog.Default()})
	t.Cleanup(runner.Close)
	classes := store.New(database, nil)
	room, err := classes.Open(ctx, classroom.Class{Owner: teacher.ID}, nil)
	testkit.Must(t, err)
	_, err = classes.Enrol(ctx, room, store.Applicant{Owner: "sam", Name: "Sam"}, lessons)
	testkit.Must(t, err)
	p := &presenter.Presenter{Store: presenter.Store{DB: database}, Runner: runner, Lessons: lessons, Class: room.Code, Instructor: teacher}
	id, err := p.Store.Save(ctx, teacher.ID, lecture.Lecture{Title: "Ours", Items: items})
	testkit.Must(t, errors.Join(err, p.Load(ctx), p.Obey(ctx, presenter.Order{Move: "start", Lecture: id})))
	h := hall{p, t, classes}
	h.do("next")
	return h
}

// do makes moves by their names. "sam" is Sam's vote for the first option.
func (h hall) do(moves string) {
	h.t.Helper()
	for name := range strings.FieldsSeq(moves) {
		if name == "sam" {
			testkit.Must(h.t, h.Store.Vote(h.t.Context(), h.Class, "sam", lecture.Ballot{Round: h.Round().ID, Chosen: []int{0}}))
			testkit.Must(h.t, h.Load(h.t.Context()))
		} else if err := h.Obey(h.t.Context(), presenter.Order{Move: name, Ask: "Clear?", Options: "*Yes\nNo", Hands: []int{3, 4}}); err != nil {
			h.t.Fatalf("%s, of %q: %v", name, moves, err)
		}
	}
}

// screen is the place as part.step, and the vote there with the voters of each round.
func (h hall) screen() string {
	if h.Show == nil {
		return "no lecture"
	}
	place, round := fmt.Sprintf("%d.%d", h.Item+1, h.Step), h.Round()
	if round == nil {
		return place
	}
	var voters []int
	for _, one := range h.Rounds {
		voters = append(voters, one.Voters+one.Raised())
	}
	if round.Poll.OnTheSpot {
		place += " own"
	}
	switch {
	case round.Open:
		return fmt.Sprint(place, " open ", voters)
	case h.Revealed:
		return fmt.Sprint(place, " revealed ", voters)
	default:
		return fmt.Sprint(place, " closed ", voters)
	}
}

// play takes pairs of moves and the screen that they must lead to.
func (h hall) play(pairs ...string) {
	h.t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if h.do(pair[0]); h.screen() != pair[1] {
			h.t.Fatalf("after %q the screen is %q, and not %q", pair[0], h.screen(), pair[1])
		}
	}
}

func (h hall) topics() string {
	topics, err := h.classes.Topics(h.t.Context(), h.Class)
	testkit.Must(h.t, err)
	var kinds []string
	for _, topic := range topics {
		if topic.Optional {
			kinds = append(kinds, "optional")
		} else {
			kinds = append(kinds, "counts")
		}
	}
	return strings.Join(kinds, " ")
}

func TestASecondRoundCanBeCancelled(t *testing.T) {
	h := present(t, prediction)
	h.play("next next sam next", "1.2 closed [1]",
		"again sam", "1.2 open [1 1]",
		"cancel", "1.2 closed [1]",
		"undo", "1.2 open [1 1]",
		"back", "1.2 closed [1]",
		"again", "1.2 open [1 0]",
		"undo", "1.2 closed [1]",
		"next", "1.3 revealed [1]")
	if h.topics() != "counts" {
		t.Errorf("the question is %q", h.topics())
	}
}

func TestACancelledVoteCostsNobodyAndKeepsItsVotes(t *testing.T) {
	h := present(t, prediction)
	h.play("next next sam cancel", "1.2")
	if h.topics() != "optional" {
		t.Errorf("the cancelled question is %q", h.topics())
	}
	h.play("next", "1.2 open [1]")
}

func TestTheRevealSurvivesBack(t *testing.T) {
	present(t, prediction, slide).play("next next sam next next", "1.3 revealed [1]",
		"back", "1.2 closed [1]",
		"back", "1.1",
		"next next", "1.3 revealed [1]",
		"next", "1.4",
		"back", "1.3 revealed [1]",
		"go next next", "1.3 revealed [1]")
}

func TestASlidesRevealSurvivesBack(t *testing.T) {
	present(t, slide).play("next sam next", "1.1 closed [1]",
		"back next", "1.1 open [1]",
		"next next next", "2.1",
		"back", "1.1 revealed [1]",
		"back next", "1.1 revealed [1]")
}

func TestAQuestionMadeOnTheSpotOnlyPausesTheVote(t *testing.T) {
	present(t, prediction).play("next next sam ask", "1.2 own open [0]",
		"back", "1.2 open [1]",
		"next ask sam next", "1.2 own closed [1]",
		"back", "1.2 own open [1]",
		"next ask next next", "1.2 own revealed [0]",
		"next next", "1.2 own revealed [1]",
		"next", "1.2 closed [1]",
		"next", "1.3 revealed [1]",
		"ask next next next", "1.3 revealed [1]")
}

func TestEveryMoveCanBeUndoneAndRedone(t *testing.T) {
	h := present(t, prediction, slide)
	state := func() string { return string(jsontext.Encode([]any{h.Show, h.Rounds})) }
	for name := range strings.FieldsSeq("next next next again cancel next next ask hands next next next mode back go end") {
		before := state()
		h.do(name)
		after, label := state(), h.Undoes
		if h.do("undo"); state() != before || h.Redoes != label || before == after {
			t.Fatalf("%s (%s) was undone to\n%s\nand not to\n%s", name, label, state(), before)
		}
		if h.do("redo"); state() != after || h.Undoes != label {
			t.Fatalf("%s was redone to\n%s\nand not to\n%s", name, state(), after)
		}
	}
	h.play("undo undo undo next", "1.4")
	if err := h.Obey(t.Context(), presenter.Order{Move: "redo"}); err == nil {
		t.Error("an undone move could be redone after a new one")
	}
}

func TestARulingCanBeUndoneAndMadeTheOtherWay(t *testing.T) {
	h := present(t, approval)
	for h.Round() == nil {
		h.do("next")
	}
	asked := h.Step
	if h.do("next next"); !h.Run.Steps[asked].Failed() {
		t.Fatal("with no votes, the call was allowed")
	}
	if h.do("other undo undo undo"); h.Run.Status() != sim.Waiting || !h.Round().Open {
		t.Fatalf("the run is %s, and the screen is %s", h.Run.Status(), h.screen())
	}
	if h.do("sam next next"); h.Run.Steps[asked].Failed() {
		t.Error("the second ruling was not carried out")
	}

	kept := func() int {
		ids, err := h.Runner.Recorder.IDs(t.Context(), h.Instructor.ID, false)
		testkit.Must(t, err)
		return len(ids)
	}
	before := kept()
	h.do(strings.Repeat("mode ", 20))
	later := kept()
	testkit.Must(t, h.Discard(t.Context()))
	if before != 2 || later != 1 || kept() != 0 {
		t.Errorf("%d runs are kept while the ruling can be undone, %d later, and %d in the end", before, later, kept())
	}
}

func TestAnOrderCountsOnlyFromTheStateThatItNames(t *testing.T) {
	h := present(t, prediction)
	click := presenter.Order{Move: "next", From: new(h.Number)}
	testkit.Must(t, errors.Join(h.Obey(t.Context(), click), h.Obey(t.Context(), click)))
	h.play("", "1.2")
	if err := h.Obey(t.Context(), presenter.Order{Move: "back", From: click.From}); !errors.Is(err, presenter.ErrMovedOn) {
		t.Errorf("another move from the old state gave %v", err)
	}
	h.do("undo")
	if err := h.Obey(t.Context(), click); !errors.Is(err, presenter.ErrMovedOn) {
		t.Errorf("the click, sent again after Undo, gave %v", err)
	}
	h.play("", "1.1")
}
