package sim

import (
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim/wire"
)

// promptCache is what a scripted model made of the request before. Like a provider's cache,
// it saves work where a request begins with the same bytes, and never changes a reply.
type promptCache struct {
	last    reading
	opening string // of a request that holds nothing but messages
}

func (c *promptCache) read(dialect wire.Dialect, body string) (reading, error) {
	if added, found := c.addedMessages(body); found {
		if request, err := dialect.DecodeRequest(c.opening + added); err == nil && beginsWithReply(request) {
			c.last.body = body
			c.last.add(request.Messages)
			return c.last, nil
		}
	}
	request, err := dialect.DecodeRequest(body)
	if err != nil {
		return reading{}, err
	}
	*c = promptCache{last: readRequest(body, request)}
	return c.last, nil
}

// addedMessages gives the end of a request that is the one before with a longer list of messages.
func (c *promptCache) addedMessages(body string) (string, bool) {
	start, closed := strings.CutSuffix(c.last.body, listEnd)
	rest, continues := strings.CutPrefix(body, start)
	if !closed || !continues {
		return "", false
	}
	if c.opening == "" {
		fields := jsontext.Fields([]byte(c.last.body))
		c.opening = "{" + string(jsontext.Encode(fields[len(fields)-1].Name)) + ":["
	}
	return strings.CutPrefix(rest, ",")
}

// beginsWithReply rules out messages that a dialect would join to the user's last one.
func beginsWithReply(request wire.Request) bool {
	return len(request.Messages) > 0 && request.Messages[0].Role == wire.Assistant
}
