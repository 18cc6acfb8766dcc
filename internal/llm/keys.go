package llm

import (
	"regexp"
	"strings"
	"sync"
	"time"

	"roundtrip/internal/llm/access"
	"roundtrip/internal/platform/refuse"
)

const maxHeldKeys = 10_000

var plausibleKey = regexp.MustCompile(`^[!-~]{8,500}$`)

// keyring holds pasted keys, in memory only.
type keyring struct {
	mutex sync.Mutex
	held  map[holder]heldKey
}

type holder struct{ owner, provider string }

type heldKey struct {
	key    string
	expiry *time.Timer
}

func (k *keyring) get(who holder) string {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	return k.held[who].key
}

// set replaces a key, or with an empty one forgets it.
func (k *keyring) set(who holder, key string) error {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	if old, held := k.held[who]; held {
		old.expiry.Stop()
		delete(k.held, who)
	}
	if key != "" && len(k.held) >= maxHeldKeys {
		return refuse.Forbidden("the server is holding too many keys; try again later")
	}
	if key != "" {
		k.held[who] = heldKey{key, time.AfterFunc(access.KeyLifetime, func() { _ = k.set(who, "") })}
	}
	return nil
}

// forget drops a key, unless another has taken its place.
func (k *keyring) forget(who holder, key string) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	if old, held := k.held[who]; held && old.key == key {
		old.expiry.Stop()
		delete(k.held, who)
	}
}

// HoldKey keeps a person's own key for a provider. An empty key forgets it.
func (r *Registry) HoldKey(owner, name, key string) error {
	e, err := r.find(name)
	switch key = strings.Trim(key, " \t\r\n\"'"); {
	case err != nil:
		return err
	case e.KeyVariable == "": // it would take any key, which would let anyone in
		return refuse.Forbidden(name + " takes no key")
	case key != "" && !plausibleKey.MatchString(key):
		return refuse.Forbidden("that is not a whole key: keys have at least 8 characters and no spaces")
	default:
		return r.keys.set(holder{owner, name}, key)
	}
}
