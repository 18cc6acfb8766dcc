// Package refuse has the errors that a person can do something about. Each is a message for them, and its type says what went wrong.
package refuse

import "fmt"

type (
	// Invalid is input that cannot be taken.
	Invalid string
	// Forbidden is something that this person may not do.
	Forbidden string
	// NotFound also covers what is someone else's, so that a guessed id gives nothing away.
	NotFound string
	// Conflict is something that no longer fits the state of things.
	Conflict string
	// TooLarge is input past a limit on its size.
	TooLarge string
	// TooMany is a limit on how much may happen at once, or in some time.
	TooMany string
)

func (e Invalid) Error() string   { return string(e) }
func (e Forbidden) Error() string { return string(e) }
func (e NotFound) Error() string  { return string(e) }
func (e Conflict) Error() string  { return string(e) }
func (e TooLarge) Error() string  { return string(e) }
func (e TooMany) Error() string   { return string(e) }

// Invalidf formats an Invalid.
func Invalidf(format string, arguments ...any) error {
	return Invalid(fmt.Sprintf(format, arguments...))
}
