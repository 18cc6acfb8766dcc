package llm

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"roundtrip/internal/llm/access"
	"roundtrip/internal/llm/provider"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
)

func covers(b access.Balance, tokens int) error {
	if tokens <= b.Left() {
		return nil
	}
	advice := "Come back tomorrow, or use a key of your own"
	if tokens > min(b.TokensEach, b.TokensTotal) {
		advice = "That is more than a whole day's share, so start a new run with a shorter task or fewer tools"
	}
	return sim.StopError{Reason: sim.OverBudget, Text: fmt.Sprintf(
		"The request was not sent: it could take %s, and your budget for today has %s left. %s",
		words.Count(tokens, "token"), words.Number(b.Left()), advice)}
}

type ledger struct {
	budget access.Budget
	db     *db.DB
	class  string // the code of the class whose budget this is, if it is not the visitors'
}

// ClassBudget is what a class grants its students.
type ClassBudget struct {
	Class                   string
	TokensEach, TokensTotal int
}

// ledgerFor gives the most generous budget of a person's classes, or else the visitors'.
func (r *Registry) ledgerFor(owner string) ledger {
	own := r.ledger
	if r.ClassBudgets == nil {
		return own
	}
	for _, granted := range r.ClassBudgets(owner) {
		budget := access.Budget{TokensEach: granted.TokensEach, TokensTotal: granted.TokensTotal, ReplyTokens: own.budget.ReplyTokens}
		if budget.Granted() && (own.class == "" || budget.TokensEach > own.budget.TokensEach) {
			own.budget, own.class = budget, granted.Class
		}
	}
	return own
}

const balanceQuery = `SELECT coalesce(sum(tokens) FILTER (WHERE owner = ?), 0), coalesce(sum(tokens), 0)
	FROM spending WHERE day = ? AND class = ?`

func today() string { return time.Now().UTC().Format(time.DateOnly) }

// Balance gives a person's spending, or nil if there is no budget.
func (r *Registry) Balance(ctx context.Context, owner string) (*access.Balance, error) {
	if own := r.ledgerFor(owner); own.budget.Granted() {
		return own.balance(ctx, owner)
	}
	return nil, nil
}

func (l ledger) balance(ctx context.Context, owner string) (*access.Balance, error) {
	balance := &access.Balance{Budget: l.budget}
	return balance, l.db.Reader.QueryRowContext(ctx, balanceQuery, owner, today(), l.class).Scan(&balance.Own, &balance.Total)
}

// charge adds tokens, or takes some back. With mustFit it refuses what would break the budget.
func (l ledger) charge(ctx context.Context, day, owner string, tokens int, mustFit bool) error {
	return l.db.Write(ctx, func(tx *sql.Tx) error {
		var own, total int
		if err := tx.QueryRow(balanceQuery, owner, day, l.class).Scan(&own, &total); err != nil {
			return err
		}
		if err := covers(access.Balance{Budget: l.budget, Own: own, Total: total}, tokens); mustFit && err != nil {
			return err
		}
		_, err := tx.Exec(`INSERT INTO spending (day, class, owner, tokens) VALUES (?, ?, ?, ?)
			ON CONFLICT DO UPDATE SET tokens = tokens + excluded.tokens`, day, l.class, owner, tokens)
		return err
	})
}

// budgeted sets the most that a request could cost aside before sending it, so
// that requests at the same moment cannot overspend, and settles up afterwards.
type budgeted struct {
	sim.Model
	dialect wire.Dialect
	ledger  ledger
	owner   string
}

func (b budgeted) likelyMost(body string) int {
	const unlimitedReply = 128_000              // a run begun on the visitor's own key has no limit of ours
	request, _ := b.dialect.DecodeRequest(body) // we encoded it
	return len(body)/2 + cmp.Or(request.MaxTokens, unlimitedReply)
}

func (b budgeted) Affords(ctx context.Context, body string) error {
	balance, err := b.ledger.balance(ctx, b.owner)
	if err != nil {
		return err
	}
	return covers(*balance, b.likelyMost(body))
}

func (b budgeted) Reply(ctx context.Context, body string, sofar func(wire.Response)) (wire.Response, error) {
	day, reserved := today(), b.likelyMost(body)
	if err := b.ledger.charge(ctx, day, b.owner, reserved, true); err != nil {
		return wire.Response{}, err
	}
	response, err := b.Model.Reply(ctx, body, sofar)
	cost := reserved // where the provider may have worked and did not say how much
	if reply, unread := wire.DecodeResponse(b.dialect, response); unread == nil && reply.Usage.Input > 0 {
		cost = reply.Usage.Input + reply.Usage.Output
	} else if _, refused := errors.AsType[provider.Refusal](err); refused {
		cost = 0
	}
	if failed := b.ledger.charge(context.WithoutCancel(ctx), day, b.owner, cost-reserved, false); err == nil {
		err = failed
	}
	return response, err
}
