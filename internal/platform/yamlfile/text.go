package yamlfile

import (
	"errors"

	"roundtrip/internal/platform/text"
	"roundtrip/internal/platform/words"
)

// MaxBytes is the size of the largest file that is read.
const MaxBytes = 1_000_000

// ReadText decodes a file, and gives bytes that are not text as a mistake at their line.
func ReadText(file string, data []byte) (string, Mistakes) {
	return ReadTextUpTo(MaxBytes, file, data)
}

// ReadTextUpTo is ReadText with another limit.
func ReadTextUpTo(limit int, file string, data []byte) (string, Mistakes) {
	if len(data) > limit {
		return "", Mistakes{{File: file, Line: 1, Message: "the file is larger than " + words.Size(limit) + "; make it smaller", TooLarge: true}}
	}
	source, err := text.Decode(data)
	if err != nil {
		invalid, _ := errors.AsType[text.Invalid](err)
		return "", Mistakes{{File: file, Line: max(1, invalid.Line), Message: text.Advice}}
	}
	return source, nil
}
