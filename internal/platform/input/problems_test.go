package input_test

import (
	"testing"

	"roundtrip/internal/platform/input"
)

func TestProblemsAreAnErrorOnlyIfThereAreAny(t *testing.T) {
	if err := (input.Problems{}).Err(); err != nil {
		t.Errorf("no problems give %v", err)
	}
	err := input.Problems{"title": "Too long.", "name": "Missing."}.Err()
	if err == nil || err.Error() != "name: Missing. title: Too long." {
		t.Errorf("got %v", err)
	}
}

func TestTidyKeepsIndentationAndInnerBlankLines(t *testing.T) {
	if got := input.Tidy("  a\r\n\r\nb \t\r\n"); got != "  a\n\nb" {
		t.Errorf("got %q", got)
	}
}
