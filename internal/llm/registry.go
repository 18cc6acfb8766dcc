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

	"roundtrip/internal/account"
	"roundtrip/internal/llm/access"
	"roundtrip/internal/llm/provider"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/refuse"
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

// Registry is the providers of one server.
type Registry struct {
	ClassBudgets func(person string) []ClassBudget // may be nil

	entries []entry
	keys    *keyring
	ledger  ledger
}

type entry struct {
	access.Offer
	Provider
	key string
}

// New sets up the three vendors and the configured providers, which may replace them. A budget needs the database.
func New(configured map[string]Provider, budget access.Budget, database *db.DB, getenv func(string) string) (*Registry, error) {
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
	e := entry{Offer: access.Offer{Name: name, Dialect: dialect, Address: client.Address(), KeyVariable: variable}, Provider: settings}
	if e.KeyVariable != "" {
		e.key = strings.TrimSpace(getenv(e.KeyVariable))
	}
	e.Ready = e.KeyVariable == "" || e.key != ""
	return e, nil
}

// Offers lists every provider, with how one person could use it.
func (r *Registry) Offers(who account.Principal) []access.Offer {
	offers, hasBudget := make([]access.Offer, len(r.entries)), r.hasBudget(who.ID)
	for i, e := range r.entries {
		offers[i] = e.Offer
		offers[i].Payer, _ = r.payer(e, who, hasBudget)
	}
	return offers
}

// hasBudget looks up a person's classes only when asked, and only once.
func (r *Registry) hasBudget(owner string) func() bool {
	return sync.OnceValue(func() bool { return r.ledgerFor(owner).budget.Granted() })
}

func (r *Registry) payer(e entry, who account.Principal, hasBudget func() bool) (payer access.Payer, key string) {
	switch own := r.keys.get(holder{who.ID, e.Name}); {
	case own != "":
		return access.OwnKey, own
	case e.Ready && who.IsInstructor():
		return access.OperatorKey, e.key
	case e.Ready && hasBudget():
		return access.OnBudget, e.key
	default:
		return access.NoPayer, ""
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
	return entry{}, refuse.Invalidf("no provider %q is set up here; %s", words.Clip(name, 60), words.Suggest(name, names))
}

func (r *Registry) client(who account.Principal, setup sim.Setup) (*provider.Client, access.Payer, error) {
	e, err := r.find(setup.Provider)
	if err != nil {
		return nil, access.NoPayer, err
	}
	payer, key := r.payer(e, who, r.hasBudget(who.ID))
	settings := provider.Settings{
		Dialect:  e.Offer.Dialect,
		BaseURL:  e.BaseURL,
		Key:      key,
		Model:    setup.Model,
		Stream:   setup.Stream,
		Patience: time.Duration(e.TimeoutSeconds) * time.Second,
	}
	switch {
	case payer == access.NoPayer && e.KeyVariable == "":
		return nil, payer, refuse.Forbidden(e.Name + " is for instructors only, unless the operator grants visitors a budget")
	case payer == access.NoPayer:
		return nil, payer, refuse.Forbidden("you have no key for " + e.Name + "; paste one on the Models page (a restart forgets it), " +
			"or set " + e.KeyVariable + " and sign in as the instructor")
	case payer == access.OnBudget && setup.Model != "" && e.VisitorModels != nil && !slices.Contains(e.VisitorModels, setup.Model):
		return nil, payer, refuse.Forbidden("the visitors' budget covers only " + words.List(e.VisitorModels, "and"))
	case setup.Dialect != "" && setup.Dialect != e.Offer.Dialect.Name():
		return nil, payer, refuse.Forbidden(e.Name + " now speaks another dialect than this run; start a new run")
	case payer == access.OwnKey:
		settings.KeyPlace = "the key that you pasted. Roundtrip has forgotten it; paste a good one on the Models page"
		settings.KeyRejected = func() { r.keys.forget(holder{who.ID, e.Name}, key) }
	case payer == access.OnBudget:
		settings.KeyPlace = "with whoever runs this server that their key is still good"
	case e.KeyVariable != "":
		settings.KeyPlace = "the key in " + e.KeyVariable
	}
	client, err := provider.New(settings)
	return client, payer, err
}

// Prepare gives the setup for a new run, and its limits as the payer allows them.
func (r *Registry) Prepare(who account.Principal, name, model string, limits sim.Limits) (sim.Setup, sim.Limits, error) {
	e, err := r.find(name)
	if err != nil {
		return sim.Setup{}, limits, err
	}
	setup := sim.Setup{
		Provider: name, Dialect: e.Offer.Dialect.Name(), Model: strings.TrimSpace(model), Stream: e.Stream == nil || *e.Stream, Extra: e.Extra,
	}
	client, payer, err := r.client(who, setup)
	if err == nil {
		setup.LimitField, setup.Account = e.LimitField, client.Account()
	}
	if err == nil && (setup.Model == "" || len(setup.Model) > 200) {
		err = refuse.Invalid("give the model's id; the Models page lists those that " + name + " has")
	}
	if most := r.ledger.budget.LongestReply(); payer == access.OnBudget {
		limits.OutputTokens = min(most, cmp.Or(limits.OutputTokens, most))
	}
	return setup, limits, err
}

// Model gives a run's real model, if its owner may use it now.
func (r *Registry) Model(who account.Principal, setup sim.Setup) (sim.Model, error) {
	if setup.Provider == "" {
		return nil, refuse.Forbidden("this run's model is not set up on this server, so the run cannot go on here")
	}
	client, payer, err := r.client(who, setup)
	if err != nil || payer != access.OnBudget {
		return client, err
	}
	dialect, err := wire.DialectNamed(setup.Dialect)
	return budgeted{client, dialect, r.ledgerFor(who.ID), who.ID}, err
}

// List asks a provider for its model ids, of which it gives those that the person may use.
func (r *Registry) List(ctx context.Context, who account.Principal, name string) ([]string, error) {
	client, payer, err := r.client(who, sim.Setup{Provider: name})
	if err != nil {
		return nil, err
	}
	if e, _ := r.find(name); payer == access.OnBudget && e.VisitorModels != nil {
		return e.VisitorModels, nil
	}
	return client.Models(ctx)
}
