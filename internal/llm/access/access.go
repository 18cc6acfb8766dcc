// Package access says what one person may use of the real models, and on whose account. It holds no key.
package access

import (
	"cmp"
	"time"

	"roundtrip/internal/sim/wire"
)

// Payer says on whose account a person would use a provider.
type Payer string

// With NoPayer the person cannot use it.
const (
	NoPayer     Payer = ""
	OwnKey      Payer = "own key"
	OperatorKey Payer = "operator"
	OnBudget    Payer = "budget"
)

// Offer is a provider as one person finds it. It holds no key.
type Offer struct {
	Name        string
	Dialect     wire.Dialect
	Address     string // without any credentials in it
	KeyVariable string // empty for a server that takes no key
	Ready       bool   // the operator has given it all that it needs
	Payer       Payer
}

// Budget is what visitors, or a class, may spend of the operator's keys in one UTC day.
// Cookies are free, so the share of each needs the cap on all.
type Budget struct {
	TokensEach  int `json:"tokens_each"`
	TokensTotal int `json:"tokens_total"`
	ReplyTokens int `json:"reply_tokens"`
}

// Granted reports whether there is a budget at all.
func (b Budget) Granted() bool { return b.TokensEach > 0 && b.TokensTotal > 0 }

// LongestReply is the reply limit of every run on the budget.
func (b Budget) LongestReply() int { return cmp.Or(b.ReplyTokens, 1024) }

// Balance is where a person stands today.
type Balance struct {
	Budget
	Own, Total int
}

// Left is what the person may still spend.
func (b Balance) Left() int {
	return max(0, min(b.TokensEach-b.Own, b.TokensTotal-b.Total))
}

// KeyLifetime is how long a pasted key is held.
const KeyLifetime = 12 * time.Hour
