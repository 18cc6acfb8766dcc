package provider

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"

	"roundtrip/internal/sim"
)

// unreached explains a request that got no answer at all.
func (c *Client) unreached(ctx context.Context, err error, connected bool) error {
	cause := fmt.Sprintf("no reply came from %s (%s)", c.base.Host, c.cause(ctx, err))
	advice, passing := connectionAdvice(err, connected)
	if _, silent := errors.AsType[silence](context.Cause(ctx)); silent && connected {
		advice = "The server is up and took the request, but it hangs or is still busy, for example with loading a model. " +
			"Look at its log, or allow it more time with timeout_seconds or --timeout"
	}
	switch text := cause + ". " + advice; {
	case ctx.Err() != nil && connected: // a model may have worked
		return errors.New(text)
	case ctx.Err() != nil || !passing:
		return Refusal(text)
	default:
		return sim.PassingError{Err: Refusal(text), Cause: cause}
	}
}

func connectionAdvice(err error, connected bool) (advice string, passing bool) {
	lookup, unresolved := errors.AsType[*net.DNSError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case unresolved:
		return "That host name could not be looked up. Check its spelling, and this machine's network", !lookup.IsNotFound
	case untrusted:
		return "This machine does not trust the server's certificate. Check the host name and the certificate", false
	case errors.Is(err, http.ErrSchemeMismatch):
		return "The server speaks plain HTTP, so start the base URL with http://", false
	case connected:
		return "The server took the connection and then broke it off. It may have crashed, so look at its log", true
	case strings.Contains(err.Error(), "refused"): // each system has its own error number for this
		return "Nothing is listening there. Check the port, and that the server is up", true
	default:
		return "No connection could be made. Check the address, the network and any firewall", true
	}
}

// cause words a network error without its URL, which may hold credentials.
func (c *Client) cause(ctx context.Context, err error) string {
	if silent, ok := errors.AsType[silence](context.Cause(ctx)); ok {
		return silent.Error()
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	return c.Mask(err.Error())
}
