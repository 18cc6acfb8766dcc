// Package llm knows which real models are set up, who may use them, and on whose key.
package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"roundtrip/internal/class"
	"roundtrip/internal/llm/provider"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
)

// Provider is an address that speaks a dialect, as the operator's config gives it.
type Provider struct {
	Dialect        string          `json:"dialect"`
	BaseURL        string          `json:"base_url" aka:"url baseURL"`
	KeyEnv         string          `json:"key_env" aka:"key api_key apiKey"`
	Stream         *bool           `json:"stream"`
	TimeoutSeconds int             `json:"timeout_seconds"`
	LimitField     string          `json:"limit_field"`
	Extra          json.RawMessage `json:"extra" aka:"extra_body request thinking"`
	VisitorModels  []string        `json:"visitor_models"` // the only ids that the budget pays for, if set
}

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

// Denied is a refusal that tells the person what would help.
type Denied string

func (d Denied) Error() string { return string(d) }

// BadChoice is a provider, model or dialect that does not exist.
type BadChoice string

func (b BadChoice) Error() string { return string(b) }

// Registry is the providers of one server.
type Registry struct {
	entries []entry
	keys    *keyring
	ledger  ledger
}

type entry struct {
	Offer
	Provider
	key string
}

// New sets up the three vendors and the configured providers, which may replace them. A budget needs the database.
func New(configured map[string]Provider, budget Budget, database *db.DB, getenv func(string) string) (*Registry, error) {
	registry := &Registry{keys: &keyring{held: map[holder]heldKey{}}, ledger: ledger{budget: budget, db: database}}
	vendors := map[string]string{"anthropic": "anthropic", "openai": "openai-responses", "gemini": "gemini"}
	names := []string{"anthropic", "openai", "gemini"}
	for _, name := range slices.Sorted(maps.Keys(configured)) {
		if vendors[name] == "" {
			names = append(names, name)
		}
	}
	for _, name := range names {
		e, err := newEntry(name, configured[name], vendors[name], getenv)
		if err != nil {
			return nil, SetupError{name, err}
		}
		registry.entries = append(registry.entries, e)
	}
	return registry, nil
}

// SetupError is a mistake in one provider's settings.
type SetupError struct {
	Provider string
	Err      error
}

func (e SetupError) Error() string { return e.Err.Error() }

func newEntry(name string, settings Provider, vendorDialect string, getenv func(string) string) (entry, error) {
	dialect, err := wire.DialectNamed(cmp.Or(settings.Dialect, vendorDialect, "openai-chat"))
	if err != nil {
		return entry{}, err
	}
	if settings.BaseURL == "" && vendorDialect == "" {
		return entry{}, fmt.Errorf("the provider %s needs a base_url, such as http://127.0.0.1:11434/v1", name)
	}
	if settings.Extra != nil && !jsontext.IsObject(settings.Extra) {
		return entry{}, fmt.Errorf("extra must be a set of request fields, such as {temperature: 0}")
	}
	destination := provider.Destination{Name: name, Dialect: dialect, BaseURL: settings.BaseURL, KeyEnv: settings.KeyEnv}
	if !slices.Contains([]string{"", wire.LimitField, wire.OldLimitField}, settings.LimitField) {
		return entry{}, fmt.Errorf("limit_field must be %s or %s", wire.OldLimitField, wire.LimitField)
	}
	settings.LimitField = cmp.Or(settings.LimitField, destination.LimitField())
	variable, err := destination.KeyVariable(getenv)
	if errors.Is(err, provider.ErrNotAVariable) {
		return entry{}, fmt.Errorf("key_env %w", err)
	} else if err != nil {
		return entry{}, err
	}
	client, err := provider.New(provider.Settings{Dialect: dialect, BaseURL: settings.BaseURL})
	if err != nil {
		return entry{}, err
	}
	e := entry{Offer: Offer{Name: name, Dialect: dialect, Address: client.Address(), KeyVariable: variable}, Provider: settings}
	if e.KeyVariable != "" {
		e.key = strings.TrimSpace(getenv(e.KeyVariable))
	}
	e.Ready = e.KeyVariable == "" || e.key != ""
	return e, nil
}

// Offers lists every provider, with how one person could use it.
func (r *Registry) Offers(owner string) []Offer {
	offers, hasBudget := make([]Offer, len(r.entries)), r.hasBudget(owner)
	for i, e := range r.entries {
		offers[i] = e.Offer
		offers[i].Payer, _ = r.payer(e, owner, hasBudget)
	}
	return offers
}

// hasBudget looks up a person's classes only when asked, and only once.
func (r *Registry) hasBudget(owner string) func() bool {
	return sync.OnceValue(func() bool { return r.ledgerFor(owner).budget.granted() })
}

func (r *Registry) payer(e entry, owner string, hasBudget func() bool) (payer Payer, key string) {
	switch own := r.keys.get(holder{owner, e.Name}); {
	case own != "":
		return OwnKey, own
	case e.Ready && class.IsInstructor(owner):
		return OperatorKey, e.key
	case e.Ready && hasBudget():
		return OnBudget, e.key
	default:
		return NoPayer, ""
	}
}

func (r *Registry) find(name string) (entry, error) {
	var names []string
	for _, e := range r.entries {
		if e.Name == name {
			return e, nil
		}
		names = append(names, e.Name)
	}
	return entry{}, BadChoice(fmt.Sprintf("no provider %q is set up here; %s", words.Clip(name, 60), words.Suggest(name, names)))
}

func (r *Registry) client(owner string, setup sim.Setup) (*provider.Client, Payer, error) {
	e, err := r.find(setup.Provider)
	if err != nil {
		return nil, NoPayer, err
	}
	payer, key := r.payer(e, owner, r.hasBudget(owner))
	settings := provider.Settings{Dialect: e.Offer.Dialect, BaseURL: e.BaseURL, Key: key, Model: setup.Model, Stream: setup.Stream, Patience: time.Duration(e.TimeoutSeconds) * time.Second}
	switch {
	case payer == NoPayer && e.KeyVariable == "":
		return nil, payer, Denied(e.Name + " is for instructors only, unless the operator grants visitors a budget")
	case payer == NoPayer:
		return nil, payer, Denied("you have no key for " + e.Name + "; paste one on the Models page (a restart forgets it), or set " + e.KeyVariable + " and sign in as the instructor")
	case payer == OnBudget && setup.Model != "" && e.VisitorModels != nil && !slices.Contains(e.VisitorModels, setup.Model):
		return nil, payer, Denied("the visitors' budget covers only " + words.List(e.VisitorModels, "and"))
	case setup.Dialect != "" && setup.Dialect != e.Offer.Dialect.Name():
		return nil, payer, Denied(e.Name + " now speaks another dialect than this run; start a new run")
	case payer == OwnKey:
		settings.KeyPlace = "the key that you pasted, and paste it again on the Models page; it is no longer used"
		settings.KeyRejected = func() { r.keys.forget(holder{owner, e.Name}, key) }
	case payer == OnBudget:
		settings.KeyPlace = "with whoever runs this server that their key is still good"
	case e.KeyVariable != "":
		settings.KeyPlace = "the key in " + e.KeyVariable
	}
	client, err := provider.New(settings)
	return client, payer, err
}

// Prepare gives the setup for a new run, and its limits as the payer allows them.
func (r *Registry) Prepare(owner, name, model string, limits sim.Limits) (sim.Setup, sim.Limits, error) {
	e, err := r.find(name)
	if err != nil {
		return sim.Setup{}, limits, err
	}
	setup := sim.Setup{Provider: name, Dialect: e.Offer.Dialect.Name(), Model: strings.TrimSpace(model), Stream: e.Stream == nil || *e.Stream, Extra: e.Extra}
	client, payer, err := r.client(owner, setup)
	if err == nil {
		setup.LimitField, setup.Account = e.LimitField, client.Account()
	}
	if err == nil && (setup.Model == "" || len(setup.Model) > 200) {
		err = BadChoice("give the model's id; the Models page lists those that " + name + " has")
	}
	if most := r.ledger.budget.LongestReply(); payer == OnBudget {
		limits.OutputTokens = min(most, cmp.Or(limits.OutputTokens, most))
	}
	return setup, limits, err
}

// Model gives a run's real model, if its owner may use it now.
func (r *Registry) Model(owner string, setup sim.Setup) (sim.Model, error) {
	if setup.Provider == "" {
		return nil, Denied("this run's model is not set up on this server, so the run cannot go on here")
	}
	client, payer, err := r.client(owner, setup)
	if err != nil || payer != OnBudget {
		return client, err
	}
	dialect, err := wire.DialectNamed(setup.Dialect)
	return budgeted{client, dialect, r.ledgerFor(owner), owner}, err
}

// List asks a provider for its model ids, of which it gives those that the person may use.
func (r *Registry) List(ctx context.Context, owner, name string) ([]string, error) {
	client, payer, err := r.client(owner, sim.Setup{Provider: name})
	if err != nil {
		return nil, err
	}
	if e, _ := r.find(name); payer == OnBudget && e.VisitorModels != nil {
		return e.VisitorModels, nil
	}
	return client.Models(ctx)
}
