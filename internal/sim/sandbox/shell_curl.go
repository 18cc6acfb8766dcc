package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"roundtrip/internal/platform/jsontext"
)

// curl reaches the service that the host's first word names, so https://bank.example/payments is bank/payments.
func (s *shell) curl(arguments []string, _ string) (string, error) {
	sent, trace, verbose := request{}, "", false
	for i := 0; i < len(arguments); i++ {
		flag, value := arguments[i], arguments[min(i+1, len(arguments)-1)]
		switch name, content, _ := strings.Cut(value, ":"); flag {
		case "-X", "--request":
			sent.method = strings.ToUpper(value)
		case "-d", "--data", "--data-binary", "--json":
			var err error
			if sent.body, err = s.bodyOf(value); err != nil {
				return "", err
			}
		case "-H", "--header":
			trace += "> " + value + "\n"
			if strings.EqualFold(name, "Authorization") {
				sent.token = strings.TrimPrefix(strings.TrimSpace(content), "Bearer ")
			} else if strings.EqualFold(name, "Idempotency-Key") {
				sent.key = strings.TrimSpace(content)
			}
		default:
			if verbose = verbose || flag == "--verbose" ||
				(strings.HasPrefix(flag, "-") && !strings.HasPrefix(flag, "--") && strings.Contains(flag, "v")); !strings.HasPrefix(
				flag,
				"-",
			) {
				sent.address = hostName.ReplaceAllString(flag, "$1")
			}
			continue
		}
		i++
	}
	usual := "GET"
	if sent.body != nil {
		usual = "POST"
	}
	sent.method = cmp.Or(sent.method, usual)
	exchange, err := s.request(sent)
	if err != nil || !exchange.Heard() {
		return "", cmp.Or(err, errors.New("(28) operation timed out"))
	}
	if verbose {
		return fmt.Sprintf("> %s %s\n%s< %d\n%s\n", exchange.Method, exchange.Path, trace, exchange.Status, exchange.Reply), nil
	}
	return exchange.Reply + "\n", nil
}

var hostName = regexp.MustCompile(`^(?:https?://)?([^./]+)[^/]*`)

// bodyOf gives an object as it is and other data as a JSON string. "@path" stands for a file's text.
func (s *shell) bodyOf(data string) (body []byte, err error) {
	if name, isFile := strings.CutPrefix(data, "@"); isFile {
		data, err = s.readFile(name)
	}
	if jsontext.IsObject([]byte(data)) {
		return jsontext.Encode(jsontext.Object(jsontext.Fields([]byte(data)))), err
	}
	return jsontext.Encode(data), err
}
