package provider

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"roundtrip/internal/sim/wire"
)

// Destination is where someone has said that requests are to go, in a config file or with flags.
type Destination struct {
	Name    string // of a config entry
	Dialect wire.Dialect
	BaseURL string // the dialect's vendor's own if empty
	KeyEnv  string
}

// ErrNotAVariable does not repeat what was given, since that may be a key.
var ErrNotAVariable = errors.New("is the name of the variable that holds the key, such as OPENROUTER_API_KEY, and not the key")

var variableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]{0,34}$`)

// KeyVariable names the variable whose key may be sent there, or gives "" for none. A vendor's key goes only to
// that vendor's address, or to an entry of that vendor's name. A dialect earns no key: many servers speak OpenAI's.
func (d Destination) KeyVariable(getenv func(string) string) (string, error) {
	if d.KeyEnv != "" {
		if !variableName.MatchString(d.KeyEnv) {
			return "", ErrNotAVariable
		}
		return d.KeyEnv, nil
	}
	host := VendorOf(d.Dialect)
	if d.BaseURL != "" {
		host = vendorWhere(func(v Vendor) bool { return v.Origin() == originOf(d.BaseURL) })
	}
	named := vendorWhere(func(v Vendor) bool { return v.name == d.Name })
	if named.name == "" {
		return host.keyVariable(getenv), nil
	}
	if host.name != "" && host.name != named.name {
		return "", fmt.Errorf("the provider %s would send its key to %s; give it another base_url, or another name", d.Name, host.BaseURL)
	}
	return named.keyVariable(getenv), nil
}

// LimitField names the reply limit as the server there reads it, and is "" for the dialect's own name.
// In the Chat dialect, only OpenAI needs the new name, and not every other server knows it.
func (d Destination) LimitField() string {
	openAI, origin := VendorOf(d.Dialect), originOf(d.BaseURL)
	if d.Dialect.Name() != "openai-chat" || d.BaseURL == "" || d.Name == openAI.name || origin == openAI.Origin() ||
		strings.HasSuffix(origin, ".openai.azure.com") {
		return ""
	}
	return wire.OldLimitField
}

// vendorWhere gives the zero vendor, which has no key, if none fits.
func vendorWhere(fits func(Vendor) bool) Vendor {
	for _, dialect := range wire.Dialects() {
		if vendor := VendorOf(dialect); fits(vendor) {
			return vendor
		}
	}
	return Vendor{}
}

// Origin is the scheme and the host of the vendor's own address.
func (v Vendor) Origin() string { return originOf(v.BaseURL) }

func originOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.TrimSuffix(strings.ToLower(parsed.Scheme+"://"+parsed.Host), ":443")
}

// keyVariable names the vendor's usual variable: the first that is set, or else the last.
func (v Vendor) keyVariable(getenv func(string) string) (name string) {
	for _, name = range v.KeyVariables {
		if getenv(name) != "" {
			break
		}
	}
	return name
}

// Account tells one key's replies from another's, where that matters. Two bytes of a hash give nothing of the key away.
func (c *Client) Account() string {
	if !c.vendor.sealsReasoning || c.settings.Key == "" {
		return ""
	}
	hash := sha256.Sum256([]byte(c.settings.Key))
	return hex.EncodeToString(hash[:2])
}
