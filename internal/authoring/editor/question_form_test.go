package editor

import (
	"testing"

	"roundtrip/internal/lesson"
)

func TestTheFormOffersEveryTypeOfQuestion(t *testing.T) {
	if offered, types := len(selfCheckForm().Choices), lesson.QuestionTypes(); offered != len(types) {
		t.Errorf("the form offers %d of %v", offered, types)
	}
}
