package db

import (
	"bytes"
	"context"
	"database/sql"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"roundtrip/internal/platform/text"
)

// lessonsToUTF8 is migration 9. The first release guessed a lesson file's encoding, and this stores the text that it saw.
func lessonsToUTF8(ctx context.Context, tx *sql.Tx) error {
	converted, err := guessedFiles(ctx, tx)
	if err != nil {
		return err
	}
	for row, data := range converted {
		if _, err := tx.ExecContext(ctx, `UPDATE lesson_files SET data = ? WHERE rowid = ?`, data, row); err != nil {
			return err
		}
	}
	return nil
}

// guessedFiles gives, by row and as UTF-8, the text files that could be read only by a guess.
func guessedFiles(ctx context.Context, tx *sql.Tx) (map[int64][]byte, error) {
	rows, err := tx.QueryContext(ctx, `SELECT rowid, data FROM lesson_files
		WHERE name LIKE '%.md' OR name LIKE '%.yaml' OR name LIKE '%.yml' OR name LIKE '%.json' OR name LIKE '%.txt'`)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	converted := map[int64][]byte{}
	for rows.Next() {
		var row int64
		var data []byte
		if err := rows.Scan(&row, &data); err != nil {
			return nil, err
		}
		if _, err := text.Decode(data); err == nil {
			continue
		}
		if decoded, err := firstReleaseGuess(data).NewDecoder().Bytes(data); err == nil && !bytes.ContainsRune(decoded, 0) {
			converted[row] = decoded
		}
	}
	return converted, rows.Err()
}

func firstReleaseGuess(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}), len(data) > 1 && data[0] != 0 && data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}), len(data) > 1 && data[0] == 0 && data[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	default:
		return charmap.Windows1252
	}
}
