package mcp

import (
	"regexp"
	"slices"
	"strings"
)

var (
	variable       = regexp.MustCompile(`\$\{\w+\}`)
	credentialName = regexp.MustCompile(`(?i)(key|token|secret|password|passwd|authorization|cookie|(^|[_-])(pass|pat|auth))$`)
	passwordInURL  = regexp.MustCompile(`://[^/@\s:]*:([^/@\s]+)@`)
	longWord       = regexp.MustCompile(`[\w-]{20,}`)
	mixedUp        = regexp.MustCompile(`\d[A-Za-z]+\d|[A-Za-z]\d{8}`)
)

// isPublic names the variables that describe the machine. Their values turn up in honest results.
func isPublic(name string) bool {
	return slices.Contains([]string{"PATH", "HOME", "PWD", "USER", "LOGNAME", "SHELL", "TMPDIR", "TERM", "TZ", "LANG", "LC_ALL"}, name)
}

// expand fills in ${NAME}, and lists what may be secret in the values, so that a server cannot echo that into a run.
func expand(values map[string]string, getenv func(string) string) (filled map[string]string, secrets []string) {
	filled = map[string]string{}
	for name, written := range values {
		filled[name] = variable.ReplaceAllStringFunc(written, func(reference string) string {
			from := reference[2 : len(reference)-1]
			if !isPublic(from) {
				secrets = append(secrets, getenv(from))
			}
			return getenv(from)
		})
		secrets = append(secrets, credentialsIn(name, filled[name])...)
	}
	return filled, secrets
}

// credentialsIn goes by a value's name and by its looks, since most values are plain settings.
func credentialsIn(name, value string) (found []string) {
	if isPublic(name) {
		return nil
	}
	if credentialName.MatchString(name) {
		found = append(found, value, strings.TrimPrefix(strings.TrimPrefix(value, "Bearer "), "Basic "))
	}
	for _, match := range passwordInURL.FindAllStringSubmatch(value, -1) {
		found = append(found, match[1])
	}
	for _, word := range longWord.FindAllString(value, -1) {
		if mixedUp.MatchString(word) {
			found = append(found, word)
		}
	}
	return found
}
