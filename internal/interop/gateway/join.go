package gateway

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"roundtrip/internal/interop"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/recorder"
	"roundtrip/internal/sim/wire"
)

// A program may have read a streamed reply, and be back, a moment before that reply is recorded.
const recordingGrace = 2 * time.Second

// tip is where a conversation stands. The APIs have no id for one, so requests are told apart by their history.
type tip struct {
	run, dialect    string
	preamble        string
	asked, answered string
	open            []string
	try, trial      int
}

// join reads the request, and finds the run that it continues or begins one.
func (e *exchange) join(ctx context.Context) error {
	for deadline := time.Now().Add(recordingGrace); ; {
		if err := e.read(ctx); err != nil {
			return err
		}
		tips, err := e.tips(ctx, e.gate)
		if err != nil {
			return err
		}
		if best, found := e.bestOf(tips); found {
			e.tip = best
			e.run, err = e.Recorder.Read(ctx, best.run, e.gate.Owner)
			return err
		}
		if (e.previousID() != "" || lastReply(e.request.Messages) > 0) && e.desk.awaitReply(deadline) {
			if e.gate, err = e.find(ctx, `id = ?`, e.gate.ID); err != nil {
				return err
			}
			continue
		}
		if len(tips) >= maxRuns {
			return &wire.Rejection{Message: fmt.Sprintf("This gateway has recorded %d runs, which is its limit. Open a new one.", maxRuns)}
		}
		e.begin()
		return nil
	}
}

// bestOf gives the conversation that a request fits best. Among equals it is the newest,
// since a program that was started again leaves an identical, older conversation behind.
func (e *exchange) bestOf(tips []tip) (best tip, found bool) {
	fitOf, preamble, bestFit := e.fitting(), preambleOf(e.request), 0
	for _, t := range tips {
		if t.dialect != e.dialect.Name() || t.asked == "" || e.desk.passing[t.run] != nil {
			continue
		}
		fit := 2 * int(fitOf(t))
		if fit > 0 && t.run == e.follows {
			fit += 2 * int(exact)
		} else if fit > 0 && t.preamble == preamble {
			fit++
		}
		if fit > 0 && fit >= bestFit {
			best, bestFit = t, fit
		}
	}
	return best, bestFit > 0
}

// fit is how well a request continues a conversation.
type fit int

const (
	unrelated fit = iota
	historyLeftOut
	replyChanged // or left out
	historyChanged
	exact
)

func (e *exchange) fitting() func(tip) fit {
	messages := e.request.Messages
	end := lastReply(messages)
	start := end
	for start > 0 && messages[start-1].Role == wire.Assistant {
		start--
	}
	prefixes, beforeReply, withReply := fingerprints(e.dialect, messages), fingerprint(e.dialect, messages[:start]), fingerprint(e.dialect, messages[:end])
	earlier, whole := prefixes[:len(prefixes)-1], prefixes[len(prefixes)-1]
	results := map[string]bool{}
	for _, message := range messages[end:] {
		for _, part := range message.Of(wire.ResultPart) {
			results[part.CallID] = part.CallID != ""
		}
	}
	ownIDs := e.gate.Real != nil || e.gate.Exercise // a script's ids are the same in every conversation
	return func(t tip) fit {
		waits, failed := len(t.open) > 0, t.answered == ""
		answersIt := slices.ContainsFunc(t.open, func(id string) bool { return results[id] })
		switch {
		case t.answered == withReply, failed && t.asked == whole:
			return exact
		case ownIDs && (answersIt || (waits && slices.Contains(earlier, t.answered))):
			return historyChanged
		case (waits || failed) && end > 0 && t.asked == beforeReply, waits && e.fault != nil && slices.Contains(earlier, t.asked):
			return replyChanged
		case answersIt && e.fault != nil:
			return historyLeftOut
		default:
			return unrelated
		}
	}
}

// tips lists a gateway's conversations, oldest first.
func (g *Gateways) tips(ctx context.Context, gate interop.Gateway) ([]tip, error) {
	return db.Query(ctx, g.DB, func(rows *sql.Rows) (t tip, err error) {
		var open []byte
		err = rows.Scan(&t.run, &t.dialect, &t.preamble, &t.asked, &t.answered, &open, &t.try, &t.trial)
		return t, errors.Join(err, json.Unmarshal(open, &t.open))
	}, `SELECT run_id, dialect, preamble, asked, answered, open_calls, try, trial
		FROM gateway_runs WHERE gateway_id = ? ORDER BY rowid`, gate.ID)
}

func (e *exchange) saveTip(tx *sql.Tx) error {
	if exists, err := recorder.Exists(tx, e.run.ID); err != nil || !exists {
		return err
	}
	t := e.tip
	_, err := tx.Exec(`
		INSERT INTO gateway_runs (run_id, gateway_id, dialect, preamble, asked, answered, open_calls, try, trial)
		SELECT ?1, id, ?3, ?4, ?5, ?6, ?7, ?8, ?9 FROM gateways WHERE id = ?2
		ON CONFLICT DO UPDATE SET preamble = ?4, asked = ?5, answered = ?6, open_calls = ?7`,
		e.run.ID, e.gate.ID, t.dialect, t.preamble, t.asked, t.answered, string(jsontext.Encode(t.open)), t.try, t.trial)
	if err == nil {
		_, err = tx.Exec(`UPDATE gateways SET used_at = ? WHERE id = ?`, time.Now().Unix(), e.gate.ID)
	}
	return err
}
