package words

import (
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// LongestName is the most characters in the name of a person or a class.
const LongestName = 80

// Folded is a name as it is compared: case, spacing and the spelling of accents make no difference.
func Folded(name string) string {
	return cases.Fold().String(TidyName(name))
}

// TidyName gives a name as it is shown.
func TidyName(name string) string {
	return strings.Join(strings.Fields(norm.NFC.String(name)), " ")
}
