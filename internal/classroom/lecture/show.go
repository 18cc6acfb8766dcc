package lecture

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"

	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/recorder"
	"roundtrip/internal/run"
	"roundtrip/internal/sim"
)

// Show is where a class's lecture stands. It is stored after every move, so a restart changes nothing.
type Show struct {
	ID       string         `json:"id"`
	Lecture  Lecture        `json:"lecture"`
	Item     int            `json:"item"` // -1 while students join; past the last, the homework
	Step     int            `json:"step"`
	Scenes   map[int]*Scene `json:"scenes"` // by item
	Topic    string         `json:"topic"`  // of the poll on screen, if any
	Revealed bool           `json:"revealed"`
	Asked    []string       `json:"asked"` // topics that the clicker has stopped at
	Hands    bool           `json:"hands"`
}

// Scene is the class's own run of a scenario. It is the instructor's and private, so nobody can read ahead in it.
type Scene struct {
	Run     string `json:"run"`
	Version string `json:"version"`           // of the scenario
	Decided int    `json:"decided,omitempty"` // the step that holds the class's ruling
	Other   string `json:"other,omitempty"`   // the run in which that went the other way
	Forked  bool   `json:"forked,omitempty"`  // the two have changed places
}

// Presenter is one class's lecture, loaded for a look or a move.
type Presenter struct {
	Store
	Runner  *run.Runner
	Lessons *lesson.Course // the instructor's
	Class   string
	Owner   string

	*Show                      // nil between lectures
	Run    *recorder.Recording // nil on a slide
	Guide  *lesson.Scenario    // nil too once the scenario has been edited
	Rounds []Round             // of the poll on screen
}

// Load reads where the lecture stands.
func (p *Presenter) Load(ctx context.Context) error {
	var stored []byte
	if err := p.DB.Reader.QueryRowContext(ctx, `SELECT coalesce((SELECT show FROM classes WHERE code = ?), 'null')`, p.Class).Scan(&stored); err != nil {
		return err
	}
	p.Show, p.Run, p.Guide, p.Rounds = nil, nil, nil, nil
	err := json.Unmarshal(stored, &p.Show)
	if err != nil || p.Show == nil {
		return err
	}
	if p.Topic != "" {
		p.Rounds, err = p.Store.Rounds(ctx, p.Class, p.Topic)
	}
	return errors.Join(err, p.loadRun(ctx))
}

func (p *Presenter) loadRun(ctx context.Context) (err error) {
	scene := p.Scenes[p.Item]
	if p.Run, p.Guide = nil, nil; scene == nil {
		return nil
	}
	if guide, err := p.Lessons.Scenario(p.Current().Scenario); err == nil && guide.Version == scene.Version {
		p.Guide = guide
	}
	if p.Run, err = p.Runner.Recorder.Read(ctx, scene.Run, p.Owner); errors.Is(err, recorder.ErrNotFound) { // the instructor has deleted it
		delete(p.Scenes, p.Item)
		return nil
	}
	return err
}

// save stores the show together with what the move did to the rounds.
func (p *Presenter) save(ctx context.Context, change func(*sql.Tx) error) error {
	return p.DB.Write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.Exec(`UPDATE classes SET show = ? WHERE code = ?`, string(jsontext.Encode(p.Show)), p.Class); err != nil || change == nil {
			return err
		}
		return change(tx)
	})
}

// Current is the item on screen, and empty before the first and after the last.
func (p *Presenter) Current() Item {
	if p.Item < 0 || p.Item >= len(p.Lecture.Items) {
		return Item{}
	}
	return p.Lecture.Items[p.Item]
}

// Round is the latest round of the poll on screen, or nil.
func (p *Presenter) Round() *Round {
	if len(p.Rounds) == 0 {
		return nil
	}
	return &p.Rounds[len(p.Rounds)-1]
}

// Seen is the run up to the presenter's step. Every screen is drawn from this, and never from the whole run.
func (p *Presenter) Seen() *sim.Run { return p.Run.Through(p.Step) }

// PollHere is the question that belongs to this point, and whether the clicker stops for it.
func (p *Presenter) PollHere() (poll *Poll, planned bool) {
	item := p.Current()
	switch {
	case p.Run == nil && item.Scenario == "" && item.Options != "":
		made, _ := MakePoll(item.Title, item.Options) // the lecture was checked when it started
		made.Topic = fmt.Sprint(p.ID, "/", p.Item)
		return &made, true
	case p.Run == nil:
		return nil, false
	case p.Step == len(p.Run.Steps) && p.Run.Status() == sim.Waiting:
		return new(rulingPoll(&p.Run.Run)), true
	case p.Guide != nil:
		if question, found := p.Guide.PredictionAt(&p.Run.Run, p.Run.Steps[p.Step-1]); found {
			return new(predictionPoll(&p.Run.Run, question, p.Step)), question.ID == item.Vote
		}
	}
	return nil, false
}

// SteppingToReveal reports whether the run has gone on from a prediction, and has yet to settle it.
func (p *Presenter) SteppingToReveal() bool {
	round := p.Round()
	return round != nil && !p.Revealed && round.Poll.AskedAt > 0 && p.Step > round.Poll.AskedAt
}
