package llm

import (
	"context"

	"roundtrip/internal/account"
	"roundtrip/internal/llm/access"
	"roundtrip/internal/llm/provider"
	"roundtrip/internal/sim"
)

// Proxy is a real model for requests that another program has written.
type Proxy struct {
	*provider.Client
	Budget *access.Budget // nil unless a budget pays

	ledger ledger
	owner  string
}

// Proxy gives a gateway's real model, if its owner may use it now.
func (r *Registry) Proxy(who account.Principal, setup sim.Setup) (Proxy, error) {
	client, payer, err := r.client(who, setup)
	proxy := Proxy{Client: client, ledger: r.ledgerFor(who.ID), owner: who.ID}
	if payer == access.OnBudget {
		proxy.Budget = new(proxy.ledger.budget)
	}
	return proxy, err
}

// Reserve sets aside the most that a request could cost. Settle replaces that with what it did cost.
func (p Proxy) Reserve(ctx context.Context, tokens int) (settle func(cost int) error, err error) {
	if p.Budget == nil {
		return func(int) error { return nil }, nil
	}
	day := today()
	settle = func(cost int) error {
		return p.ledger.charge(context.WithoutCancel(ctx), day, p.owner, cost-tokens, false)
	}
	return settle, p.ledger.charge(ctx, day, p.owner, tokens, true)
}
