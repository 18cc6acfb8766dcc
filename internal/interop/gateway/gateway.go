// Package gateway stands where a vendor's API would, so that another program's loop can be drawn.
// Behind it is a script, the exercise or a real model.
package gateway

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"time"

	"roundtrip/internal/class"
	"roundtrip/internal/llm"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/recorder"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
)

// Cookies are free, so each limit for one owner has a twin for the server.
const (
	maxOpenPerOwner     = 200
	maxOpen             = 20_000
	maxUnderWayPerOwner = 100
	maxUnderWay         = 1000
	maxRuns             = 1000 // of one gateway

	// MaxRequestBytes is the same as for a run of our own.
	MaxRequestBytes = 16_000_000
	// Lifetime is how long an unused gateway stays open.
	Lifetime = 14 * 24 * time.Hour
)

var (
	// ErrNotFound covers another person's gateway too.
	ErrNotFound = errors.New("there is no such gateway")
	// ErrTooMany means that no further gateway can be opened.
	ErrTooMany = errors.New("too many gateways are open")
)

// Behind is what answers a gateway's requests.
type Behind struct {
	Name     string      `json:"name"`
	Scenario string      `json:"scenario,omitempty"` // "lesson/scenario", if the script is a lesson's
	Task     string      `json:"task,omitempty"`     // with System and Tools, what the script expects to be sent
	System   string      `json:"system,omitempty"`
	Tools    []wire.Tool `json:"tools,omitempty"`
	Script   sim.Script  `json:"script,omitempty"`
	Exercise bool        `json:"exercise,omitempty"`
	Real     *sim.Setup  `json:"real,omitempty"`
}

// Gateway is one private base URL.
type Gateway struct {
	Behind
	ID, Owner string
	Secret    string // in front of a real model, known only until the server stops
	Revoked   bool
	Used      time.Time

	try    int
	report string
}

// Open reports whether the gateway still takes requests.
func (g Gateway) Open() bool { return !g.Revoked && time.Since(g.Used) < Lifetime }

// Parts is what gateways are made with.
type Parts struct {
	DB       *db.DB
	Recorder *recorder.Recorder
	Class    *class.Class
	Models   *llm.Registry
	Log      *slog.Logger
}

// Gateways is all the gateways of one server.
type Gateways struct {
	Parts

	mutex    sync.Mutex
	desks    map[string]*desk // by gateway
	underWay map[string]int   // by owner
}

// New makes the gateways of a server.
func New(parts Parts) *Gateways {
	return &Gateways{Parts: parts, desks: map[string]*desk{}, underWay: map[string]int{}}
}

func hashOf(text string) string {
	hash := sha256.Sum256([]byte(text))
	return hex.EncodeToString(hash[:16])
}

// Open makes a gateway.
func (g *Gateways) Open(ctx context.Context, owner string, behind Behind) (Gateway, error) {
	gate := Gateway{Behind: behind, ID: recorder.NewID(), Owner: owner, Secret: strings.ToLower(rand.Text()), Used: time.Now(), try: 1}
	stored := gate.Secret
	if behind.Real != nil {
		stored = ""
	}
	err := g.DB.Write(ctx, func(tx *sql.Tx) error {
		var own, all int
		err := tx.QueryRow(`SELECT count(*) FILTER (WHERE owner = ?), count(*) FROM gateways WHERE NOT revoked AND used_at > ?`, owner, time.Now().Add(-Lifetime).Unix()).Scan(&own, &all)
		switch {
		case err != nil:
			return err
		case own >= maxOpenPerOwner:
			return fmt.Errorf("%w: you have %d, so revoke one first", ErrTooMany, own)
		case all >= maxOpen:
			return fmt.Errorf("%w on this server; try again later", ErrTooMany)
		}
		_, err = tx.Exec(`INSERT INTO gateways (id, owner, secret_hash, secret, behind, used_at) VALUES (?, ?, ?, ?, ?, ?)`,
			gate.ID, owner, hashOf(gate.Secret), stored, string(jsontext.Encode(behind)), gate.Used.Unix())
		return err
	})
	if err == nil && stored == "" {
		g.deskOf(gate.ID).secret = gate.Secret
	}
	return gate, err
}

// Own finds one of a person's gateways.
func (g *Gateways) Own(ctx context.Context, id, owner string) (Gateway, error) {
	gate, err := g.find(ctx, `id = ? AND owner = ?`, id, owner)
	if err == nil && gate.Secret == "" {
		gate.Secret = g.deskOf(id).secret
	}
	return gate, err
}

// At finds the gateway that a base URL leads to.
func (g *Gateways) At(ctx context.Context, secret string) (Gateway, error) {
	gate, err := g.find(ctx, `secret_hash = ?`, hashOf(secret))
	gate.Secret = secret
	return gate, err
}

// List gives a person's open gateways, newest first.
func (g *Gateways) List(ctx context.Context, owner string) ([]Gateway, error) {
	return g.findAll(ctx, `owner = ? AND NOT revoked AND used_at > ? ORDER BY rowid DESC`, owner, time.Now().Add(-Lifetime).Unix())
}

func (g *Gateways) find(ctx context.Context, condition string, arguments ...any) (Gateway, error) {
	found, err := g.findAll(ctx, condition, arguments...)
	if err != nil {
		return Gateway{}, err
	}
	if len(found) == 0 {
		return Gateway{}, ErrNotFound
	}
	return found[0], nil
}

func (g *Gateways) findAll(ctx context.Context, condition string, arguments ...any) ([]Gateway, error) {
	return db.Query(ctx, g.DB, func(rows *sql.Rows) (gate Gateway, err error) {
		var behind []byte
		var used int64
		err = rows.Scan(&gate.ID, &gate.Owner, &gate.Secret, &behind, &gate.Revoked, &gate.try, &gate.report, &used)
		gate.Used = time.Unix(used, 0)
		return gate, errors.Join(err, json.Unmarshal(behind, &gate.Behind))
	}, `SELECT id, owner, secret, behind, revoked, try, report, used_at FROM gateways WHERE `+condition, arguments...)
}

// Revoke closes a gateway for good, and cuts off the replies that are passing through. Its runs stay.
func (g *Gateways) Revoke(ctx context.Context, id string) error {
	return g.atDesk(ctx, id, func(d *desk, gate Gateway) error {
		if err := g.DB.Exec(ctx, `UPDATE gateways SET revoked = 1 WHERE id = ?`, id); err != nil {
			return err
		}
		for _, cutOff := range d.passing {
			cutOff(errRevoked)
		}
		return g.endRuns(ctx, d, gate, errRevoked.Text)
	})
}

var errRevoked = sim.StopError{Reason: sim.Cancelled, Text: "The gateway was revoked, so no further request can come."}

// endRuns closes the runs that still wait for their program.
func (g *Gateways) endRuns(ctx context.Context, d *desk, gate Gateway, why string) error {
	runs, err := g.Runs(ctx, gate)
	for _, listed := range runs {
		if listed.Status.Ended() || d.passing[listed.ID] != nil {
			continue
		}
		run, failed := g.Recorder.Read(ctx, listed.ID, gate.Owner)
		if failed == nil {
			failed = run.Append(ctx, g.Recorder, run.Ending(sim.Cancelled, why)...)
		}
		err = errors.Join(err, unlessGone(failed))
	}
	return err
}

// unlessGone forgives a run that its owner has deleted or cancelled meanwhile.
func unlessGone(err error) error {
	if errors.Is(err, recorder.ErrNotFound) || errors.Is(err, recorder.ErrMovedOn) {
		return nil
	}
	return err
}
