package presenter

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"

	"roundtrip/internal/classroom/lecture"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/refuse"
)

var (
	// ErrClosed means that a vote came too late.
	ErrClosed = refuse.Conflict("this vote is closed")
	// ErrNotJoined is the same for every code, so that a stranger has nothing to guess.
	ErrNotJoined = refuse.Forbidden("join the class first")
)

// Rounds lists a class's rounds, oldest first: on one topic, or with none named, on all.
func (s Store) Rounds(ctx context.Context, class, topic string) ([]lecture.Round, error) {
	return db.Query(ctx, s.DB, func(rows *sql.Rows) (round lecture.Round, err error) {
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
func (s Store) Vote(ctx context.Context, class, owner string, ballot lecture.Ballot) error {
	chosen := slices.Compact(slices.Sorted(slices.Values(ballot.Chosen)))
	var refusal error // not the transaction's error, since that would have the rest of its batch written one by one
	err := s.DB.Write(ctx, func(tx *sql.Tx) error {
		// The round is looked at in the same transaction, so nothing slips in after the histogram was drawn.
		refusal = nil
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
			refusal = refuse.Invalid("pick one of the options")
		case chosen == nil:
			_, err = tx.Exec(`DELETE FROM votes WHERE round = ? AND student = ?`, ballot.Round, student)
		default:
			_, err = tx.Exec(`INSERT OR REPLACE INTO votes (round, student, chosen) VALUES (?, ?, ?)`, ballot.Round, student, string(jsontext.Encode(chosen)))
		}
		return err
	})
	return cmp.Or(err, refusal)
}

// LatestBallot is empty for a student who has never voted.
func (s Store) LatestBallot(ctx context.Context, student string) (ballot lecture.Ballot, err error) {
	var chosen []byte
	err = s.DB.Reader.QueryRowContext(ctx, `SELECT round, chosen FROM votes WHERE student = ? ORDER BY round DESC LIMIT 1`, student).Scan(&ballot.Round, &chosen)
	if errors.Is(err, sql.ErrNoRows) {
		return ballot, nil
	}
	return ballot, errors.Join(err, json.Unmarshal(chosen, &ballot.Chosen))
}
