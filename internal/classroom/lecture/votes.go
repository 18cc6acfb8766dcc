package lecture

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"

	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/jsontext"
)

var (
	// ErrClosed means that a vote came too late.
	ErrClosed = errors.New("this vote is closed")
	// ErrNotJoined is the same for every code, so that a stranger has nothing to guess.
	ErrNotJoined = errors.New("join the class first")
)

// Round is one vote on a poll, counted.
type Round struct {
	ID     int
	Poll   Poll
	Open   bool
	Hands  []int // by option, as the instructor counted them
	Counts []int // by option, phones and hands together
	Voters int   // by phone
}

// Raised is the number of hands.
func (r Round) Raised() (hands int) {
	for _, count := range r.Hands {
		hands += count
	}
	return hands
}

// Percent is an option's share of those who voted.
func (r Round) Percent(option int) int {
	voters := r.Voters + r.Raised()
	if r.Poll.Many && r.Hands != nil { // one person may raise a hand several times
		voters = r.Voters + slices.Max(r.Hands)
	}
	return (100*r.Counts[option] + voters/2) / max(1, voters)
}

// Rounds lists a class's rounds, oldest first: on one topic, or with none named, on all.
func (s Store) Rounds(ctx context.Context, class, topic string) ([]Round, error) {
	return db.Query(ctx, s.DB, func(rows *sql.Rows) (round Round, err error) {
		var poll, hands, counted []byte
		var counts map[int]int
		err = rows.Scan(&round.ID, &poll, &round.Open, &hands, &round.Voters, &counted)
		err = errors.Join(err, json.Unmarshal(poll, &round.Poll), json.Unmarshal(hands, &round.Hands), json.Unmarshal(counted, &counts))
		round.Counts = make([]int, len(round.Poll.Options))
		copy(round.Counts, round.Hands)
		for option, count := range counts {
			round.Counts[option] += count
		}
		return round, err
	}, `SELECT id, poll, open, hands, (SELECT count(*) FROM votes WHERE round = rounds.id),
			(SELECT json_group_object(option, n) FROM (SELECT cast(value AS TEXT) AS option, count(*) AS n FROM votes, json_each(chosen) WHERE round = rounds.id GROUP BY value))
		FROM rounds WHERE class = ? AND ? IN ('', topic) ORDER BY id`, class, topic)
}

// Vote replaces a person's vote in an open round, and returns once it is on disk. No choice at all withdraws it.
func (s Store) Vote(ctx context.Context, class, owner string, ballot Ballot) error {
	chosen := slices.Compact(slices.Sorted(slices.Values(ballot.Chosen)))
	var refusal error // not the transaction's error, since that would have the rest of its batch written one by one
	err := s.DB.Write(ctx, func(tx *sql.Tx) error {
		// The round is looked at in the same transaction, so nothing slips in after the histogram was drawn.
		refusal = nil
		if stored, err := voteForOne(tx, class, owner, ballot); stored || err != nil {
			return err
		}
		var student string
		var options int
		var many bool
		err := tx.QueryRow(`SELECT student, coalesce(json_array_length(poll, '$.options'), 0), coalesce(poll ->> 'many', 0)
			FROM members LEFT JOIN rounds ON rounds.id = ?3 AND rounds.class = ?1 AND open WHERE members.class = ?1 AND owner = ?2`,
			class, owner, ballot.Round).Scan(&student, &options, &many)
		switch {
		case errors.Is(err, sql.ErrNoRows):
			refusal, err = ErrNotJoined, nil
		case err != nil:
		case options == 0:
			refusal = ErrClosed
		case !many && len(chosen) != 1, slices.ContainsFunc(chosen, func(option int) bool { return option < 0 || option >= options }):
			refusal = Refusal("pick one of the options")
		case chosen == nil:
			_, err = tx.Exec(`DELETE FROM votes WHERE round = ? AND student = ?`, ballot.Round, student)
		default:
			_, err = tx.Exec(`INSERT OR REPLACE INTO votes (round, student, chosen) VALUES (?, ?, ?)`, ballot.Round, student, string(jsontext.Encode(chosen)))
		}
		return err
	})
	return cmp.Or(err, refusal)
}

// voteForOne stores the usual vote in one statement, since the whole hall waits for the one writer. It leaves all else to Vote.
func voteForOne(tx *sql.Tx, class, owner string, ballot Ballot) (bool, error) {
	if len(ballot.Chosen) != 1 || ballot.Chosen[0] < 0 {
		return false, nil
	}
	result, err := tx.Exec(`INSERT INTO votes (round, student, chosen) SELECT ?3, student, '[' || ?4 || ']' FROM members, rounds
		WHERE members.class = ?1 AND owner = ?2 AND rounds.id = ?3 AND rounds.class = ?1 AND open AND ?4 < json_array_length(poll, '$.options')
		ON CONFLICT DO UPDATE SET chosen = excluded.chosen`, class, owner, ballot.Round, ballot.Chosen[0])
	if err != nil {
		return false, err
	}
	stored, err := result.RowsAffected()
	return stored > 0, err
}

// Ballot is a student's vote.
type Ballot struct {
	Round  int   `json:"round" form:"round"`
	Chosen []int `json:"chosen" form:"chosen"`
}

// LatestBallot is empty for a student who has never voted.
func (s Store) LatestBallot(ctx context.Context, student string) (ballot Ballot, err error) {
	var chosen []byte
	err = s.DB.Reader.QueryRowContext(ctx, `SELECT round, chosen FROM votes WHERE student = ? ORDER BY round DESC LIMIT 1`, student).Scan(&ballot.Round, &chosen)
	if errors.Is(err, sql.ErrNoRows) {
		return ballot, nil
	}
	return ballot, errors.Join(err, json.Unmarshal(chosen, &ballot.Chosen))
}
