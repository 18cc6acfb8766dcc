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

	"roundtrip/internal/account"
	"roundtrip/internal/assess/history"
	"roundtrip/internal/interop"
	"roundtrip/internal/llm"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/recorder"
	"roundtrip/internal/sim"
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
)

// ErrNotFound covers another person's gateway too.
var ErrNotFound = refuse.NotFound("there is no such gateway, or it is someone else's")

// Parts is what gateways are made with.
type Parts struct {
	DB       *db.DB
	Recorder *recorder.Recorder
	People   *account.People
	History  *history.History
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
func (g *Gateways) Open(ctx context.Context, owner string, behind interop.Behind) (interop.Gateway, error) {
	gate := interop.Gateway{Behind: behind, ID: recorder.NewID(), Owner: owner, Secret: strings.ToLower(rand.Text()), Used: time.Now(), Try: 1}
	stored := gate.Secret
	if behind.Real != nil {
		stored = ""
	}
	err := g.DB.Write(ctx, func(tx *sql.Tx) error {
		var own, all int
		err := tx.QueryRow(`SELECT count(*) FILTER (WHERE owner = ?), count(*) FROM gateways WHERE NOT revoked AND used_at > ?`,
			owner, time.Now().Add(-interop.Lifetime).Unix()).Scan(&own, &all)
		switch {
		case err != nil:
			return err
		case own >= maxOpenPerOwner:
			return refuse.TooMany(fmt.Sprintf("too many gateways are open: you have %d, so revoke one first", own))
		case all >= maxOpen:
			return refuse.TooMany("too many gateways are open on this server; try again later")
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
func (g *Gateways) Own(ctx context.Context, id, owner string) (interop.Gateway, error) {
	gate, err := g.find(ctx, `id = ? AND owner = ?`, id, owner)
	if err == nil && gate.Secret == "" {
		gate.Secret = g.deskOf(id).secret
	}
	return gate, err
}

// At finds the gateway that a base URL leads to.
func (g *Gateways) At(ctx context.Context, secret string) (interop.Gateway, error) {
	gate, err := g.find(ctx, `secret_hash = ?`, hashOf(secret))
	gate.Secret = secret
	return gate, err
}

// List gives a person's open gateways, newest first.
func (g *Gateways) List(ctx context.Context, owner string) ([]interop.Gateway, error) {
	return g.findAll(ctx, `owner = ? AND NOT revoked AND used_at > ? ORDER BY rowid DESC`, owner, time.Now().Add(-interop.Lifetime).Unix())
}

func (g *Gateways) find(ctx context.Context, condition string, arguments ...any) (interop.Gateway, error) {
	found, err := g.findAll(ctx, condition, arguments...)
	if err != nil {
		return interop.Gateway{}, err
	}
	if len(found) == 0 {
		return interop.Gateway{}, ErrNotFound
	}
	return found[0], nil
}

func (g *Gateways) findAll(ctx context.Context, condition string, arguments ...any) ([]interop.Gateway, error) {
	return db.Query(ctx, g.DB, func(rows *sql.Rows) (gate interop.Gateway, err error) {
		var behind []byte
		var used int64
		err = rows.Scan(&gate.ID, &gate.Owner, &gate.Secret, &behind, &gate.Revoked, &gate.Try, &gate.Report, &used)
		gate.Used = time.Unix(used, 0)
		return gate, errors.Join(err, json.Unmarshal(behind, &gate.Behind))
	}, `SELECT id, owner, secret, behind, revoked, try, report, used_at FROM gateways WHERE `+condition, arguments...)
}

// Revoke closes a gateway for good, and cuts off the replies that are passing through. Its runs stay.
func (g *Gateways) Revoke(ctx context.Context, id string) error {
	return g.atDesk(ctx, id, func(d *desk, gate interop.Gateway) error {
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
func (g *Gateways) endRuns(ctx context.Context, d *desk, gate interop.Gateway, why string) error {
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

// Merge hands one person's gateways to another.
func Merge(tx *sql.Tx, from, into string) error {
	_, err := tx.Exec(`UPDATE gateways SET owner = ? WHERE owner = ?`, into, from)
	return err
}

// Erase deletes a person's gateways. Their runs stay.
func Erase(tx *sql.Tx, owner string) error {
	_, err := tx.Exec(`DELETE FROM gateways WHERE owner = ?`, owner)
	return err
}

// Holdings describes the table of gateways.
func Holdings() []db.Holding {
	return []db.Holding{{Table: "gateways", From: "gateways", Bytes: "octet_length(behind)"}}
}
