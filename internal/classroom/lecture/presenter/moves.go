package presenter

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"slices"

	"roundtrip/internal/classroom/lecture"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/recorder"
	"roundtrip/internal/sim/wire"
)

// Move is something that the presenter can do, with the words on its button.
type Move struct {
	Name, Label string
	Do          func(context.Context) error
}

// Next is what the clicker's forward key does now. One key takes a vote all the way: open, close, reveal.
func (p *Presenter) Next() Move {
	round := p.Round()
	here, planned := p.PollHere()
	next := func(label string, do func(context.Context) error) Move { return Move{"next", label, do} }
	switch {
	case round != nil && round.Open:
		return next("Close the vote", func(ctx context.Context) error { return p.save(ctx, p.closeRounds) })
	case round != nil && round.Poll.Ruling > 0 && here != nil && here.Topic == p.Topic:
		return next("Carry out the ruling", p.carryOut)
	case round != nil && round.Poll.Keyed && !p.Revealed && p.Step >= round.Poll.RevealAt:
		return next("Reveal the answer", func(ctx context.Context) error { p.Revealed = true; return p.save(ctx, nil) })
	case p.stopsFor(here, planned):
		return next("Open the vote", func(ctx context.Context) error { return p.open(ctx, *here) })
	case round != nil && p.Run != nil && p.Step == len(p.Run.Steps): // so that the ending can be seen whole
		return next("Put the vote away", func(ctx context.Context) error { p.Topic = ""; return p.save(ctx, nil) })
	case p.Run != nil && p.Step < len(p.Run.Steps):
		return next("Next step", p.stepOn)
	case p.Item < len(p.Lecture.Items):
		return next("Next part", func(ctx context.Context) error { return p.GoTo(ctx, p.Item+1) })
	default:
		return next("That was the last part", func(context.Context) error { return nil })
	}
}

// stopsFor reports whether the clicker is yet to open a poll by itself.
func (p *Presenter) stopsFor(poll *lecture.Poll, planned bool) bool {
	return planned && (poll.Ruling > 0 || !slices.Contains(p.Asked, poll.Topic))
}

// Moves lists all that can be done now.
func (p *Presenter) Moves() []Move {
	moves := []Move{{"back", "Back", p.back}, p.Next()}
	round := p.Round()
	if here, planned := p.PollHere(); round != nil && !round.Open && !p.Revealed && !p.SteppingToReveal() {
		moves = append(moves, Move{"again", "Discuss and vote again", func(ctx context.Context) error { return p.Ask(ctx, round.Poll) }})
	} else if here != nil && here.Topic != p.Topic && !p.stopsFor(here, planned) {
		moves = append(moves, Move{"vote", "Vote on this step", func(ctx context.Context) error { return p.Ask(ctx, *here) }})
	}
	if scene := p.Scenes[p.Item]; scene != nil && scene.Decided > 0 {
		other := Move{"other", "Show the other choice", p.showOther}
		if scene.Forked {
			other.Label = "Back to the class's choice"
		}
		moves = append(moves, other)
	}
	label := "Vote by show of hands"
	if p.Hands {
		label = "Vote by phone"
	}
	return append(moves, Move{"mode", label, func(ctx context.Context) error { p.Hands = !p.Hands; return p.save(ctx, nil) }})
}

// Order is what the presenter's console sends: the name of a move, and whatever that move needs.
type Order struct {
	Move    string `json:"move" form:"move"`
	Lecture string `json:"lecture" form:"lecture"`
	Item    int    `json:"item" form:"item"`
	Ask     string `json:"ask" form:"ask"`
	Options string `json:"options" form:"options"`
	Hands   []int  `json:"hands" form:"hands"`
}

// Obey makes the move that an order names.
func (p *Presenter) Obey(ctx context.Context, order Order) error {
	switch {
	case order.Move == "start":
		chosen, err := p.Store.Find(ctx, p.Instructor.ID, order.Lecture)
		if err != nil {
			return err
		}
		return p.Start(ctx, chosen)
	case p.Show == nil:
		return refuse.Invalid("no lecture is under way")
	case order.Move == "end":
		return p.End(ctx)
	case order.Move == "go":
		return p.GoTo(ctx, order.Item)
	case order.Move == "hands":
		return p.CountHands(ctx, order.Hands)
	case order.Move == "ask":
		poll, err := lecture.MakePoll(order.Ask, order.Options)
		if err != nil {
			return err
		}
		return p.Ask(ctx, poll)
	}
	moves := p.Moves()
	if at := slices.IndexFunc(moves, func(move Move) bool { return move.Name == order.Move }); at >= 0 {
		return moves[at].Do(ctx)
	}
	return refuse.Invalid("that cannot be done at this point of the lecture")
}

// Start ends any lecture under way, and shows the code to join by.
func (p *Presenter) Start(ctx context.Context, chosen lecture.Lecture) error {
	if err := chosen.Check(p.Lessons); err != nil {
		return err
	}
	if err := p.End(ctx); err != nil {
		return err
	}
	p.Show = &lecture.Show{ID: rand.Text(), Lecture: chosen, Item: -1, Scenes: map[int]*lecture.Scene{}}
	return p.save(ctx, nil)
}

// End keeps the votes, and deletes the lecture's runs.
func (p *Presenter) End(ctx context.Context) error {
	ended := p.Show
	p.Show = nil
	err := p.save(ctx, p.closeRounds)
	if err != nil || ended == nil {
		return err
	}
	for _, scene := range ended.Scenes {
		err = errors.Join(err, p.Runner.Recorder.Delete(ctx, scene.Run), p.Runner.Recorder.Delete(ctx, scene.Other))
	}
	return err
}

// GoTo shows the beginning of an item.
func (p *Presenter) GoTo(ctx context.Context, item int) error {
	p.Item, p.Step, p.Topic = max(-1, min(item, len(p.Lecture.Items))), 1, ""
	if err := p.loadRun(ctx); err != nil {
		return err
	}
	// A scenario that has gone since the start is shown as a slide that says so.
	if scenario, missing := p.Lessons.Scenario(p.Current().Scenario); p.Run == nil && missing == nil {
		recording, err := p.Runner.Recorded(ctx, scenario, wire.Dialects()[0])
		if err == nil {
			p.Run, err = p.Runner.Recorder.Create(ctx, recording.Run, recorder.Label{Owner: p.Instructor.ID, Name: recording.Name, Unlisted: true})
		}
		if err != nil {
			return err
		}
		p.Scenes[p.Item] = &lecture.Scene{Run: p.Run.ID, Version: scenario.Version}
	}
	return p.save(ctx, p.closeRounds)
}

// stepOn holds on to a prediction's vote until the step that settles it.
func (p *Presenter) stepOn(ctx context.Context) error {
	p.Step++
	if round := p.Round(); round == nil || p.Revealed || round.Poll.RevealAt == 0 {
		p.Topic = ""
	} else {
		p.Revealed = p.Step >= round.Poll.RevealAt
	}
	return p.save(ctx, nil)
}

// back first takes a poll off the screen, since it may have been opened by a slip.
func (p *Presenter) back(ctx context.Context) error {
	switch {
	case p.Topic != "":
		if !p.Revealed {
			p.Asked = slices.DeleteFunc(p.Asked, func(topic string) bool { return topic == p.Topic })
		}
		p.Topic = ""
	case p.Run != nil && p.Step > 1:
		p.Step--
	default:
		if err := p.GoTo(ctx, p.Item-1); err != nil || p.Run == nil {
			return err
		}
		p.Step = len(p.Run.Steps)
	}
	return p.save(ctx, p.closeRounds)
}

func (p *Presenter) closeRounds(tx *sql.Tx) error {
	_, err := tx.Exec(`UPDATE rounds SET open = 0 WHERE class = ? AND open`, p.Class)
	return err
}

// open takes up a round again that was closed by a slip, with its votes.
func (p *Presenter) open(ctx context.Context, poll lecture.Poll) error {
	rounds, err := p.Store.Rounds(ctx, p.Class, poll.Topic)
	if err != nil {
		return err
	} else if rounds == nil {
		return p.Ask(ctx, poll)
	}
	p.Topic, p.Revealed, p.Asked = poll.Topic, false, append(p.Asked, poll.Topic)
	return p.save(ctx, func(tx *sql.Tx) error {
		_, err := tx.Exec(`UPDATE rounds SET open = 1 WHERE id = ?`, rounds[len(rounds)-1].ID)
		return err
	})
}

// Ask opens a round. An earlier one on the topic that nobody voted in is dropped.
func (p *Presenter) Ask(ctx context.Context, poll lecture.Poll) error {
	p.Topic, p.Revealed, p.Asked = poll.Topic, false, append(p.Asked, poll.Topic)
	return p.save(ctx, func(tx *sql.Tx) error {
		_, err := tx.Exec(`
			UPDATE rounds SET open = 0 WHERE class = ?1 AND open;
			DELETE FROM rounds WHERE class = ?1 AND topic = ?2 AND hands = 'null' AND NOT answered
				AND NOT EXISTS (SELECT 1 FROM votes WHERE round = rounds.id);
			INSERT INTO rounds (class, topic, poll) VALUES (?1, ?2, ?3)`, p.Class, poll.Topic, string(jsontext.Encode(poll)))
		return err
	})
}

// CountHands enters a show of hands, and closes the round.
func (p *Presenter) CountHands(ctx context.Context, hands []int) error {
	round := p.Round()
	if round == nil || len(hands) != len(round.Counts) || slices.Min(hands) < 0 || slices.Max(hands) > 100_000 {
		return refuse.Invalid("give a count for each option of the vote on screen")
	}
	return p.Store.DB.Exec(ctx, `UPDATE rounds SET hands = ?, open = 0 WHERE id = ?`, string(jsontext.Encode(hands)), round.ID)
}
