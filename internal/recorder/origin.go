package recorder

import (
	"database/sql"
	"strings"

	"roundtrip/internal/sim"
)

// Origin says which scenario of which lesson a run comes from. Runs with the same origin can stand in for each other on its page.
type Origin struct {
	Scenario string // "lesson/scenario", or "" if it comes from none
	Version  string // of that scenario; empty for a fork
	Player   Player
}

// Player says who wrote a run's replies. A script and a recording go by the name of their dialect.
type Player string

// A lesson's page never shows these in place of its own run.
const (
	RealModel Player = "real"
	Person    Player = "seat"
)

// PlayerOf gives the player of a run with this setup.
func PlayerOf(setup sim.Setup) Player {
	switch {
	case setup.Seat != "":
		return Person
	case !setup.Scripted && !setup.Recorded:
		return RealModel
	default:
		return Player(setup.Dialect)
	}
}

// Lesson is the slug of the scenario's lesson.
func (o Origin) Lesson() string {
	slug, _, _ := strings.Cut(o.Scenario, "/")
	return slug
}

// DeletePreviews deletes the runs that showing a lesson made, for everyone and for its author. Forks and real models' runs stay.
func DeletePreviews(tx *sql.Tx, author, lesson string) error {
	_, err := tx.Exec(`DELETE FROM runs WHERE owner IN (?, ?) AND lesson GLOB ? || '/*' AND player NOT IN ('', ?) AND status != ?`,
		Everyone, author, lesson, RealModel, sim.Running)
	return err
}
