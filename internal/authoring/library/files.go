package library

import (
	"bytes"
	"context"
	"database/sql"

	"roundtrip/internal/authoring"
	"roundtrip/internal/platform/db"
)

// files reads a version, or with 0 the draft.
func (l *Library) files(ctx context.Context, slug string, version int) (authoring.Files, error) {
	files := authoring.Files{}
	_, err := db.Query(ctx, l.db, func(rows *sql.Rows) (name string, err error) {
		var data []byte
		err = rows.Scan(&name, &data)
		files[name] = data
		return name, err
	}, `SELECT name, data FROM lesson_files JOIN lesson_contents ON id = content WHERE lesson_files.lesson = ? AND version = ?`, slug,
		version)
	return files, err
}

// writeFiles stores what has changed in a draft.
func writeFiles(tx *sql.Tx, slug string, before, after authoring.Files) (err error) {
	for name := range before {
		if _, kept := after[name]; !kept && err == nil {
			_, err = tx.Exec(`DELETE FROM lesson_files WHERE lesson = ? AND version = 0 AND name = ?`, slug, name)
		}
	}
	for name, data := range after {
		if old, existed := before[name]; (!existed || !bytes.Equal(old, data)) && err == nil {
			err = writeFile(tx, slug, name, data)
		}
	}
	if err == nil {
		_, err = tx.Exec(`DELETE FROM lesson_contents WHERE lesson = ? AND NOT EXISTS (SELECT 1 FROM lesson_files WHERE content = id)`,
			slug)
	}
	return err
}

// writeFile stores bytes only if no version of the lesson has them yet.
func writeFile(tx *sql.Tx, slug, name string, data []byte) error {
	const same = `SELECT id FROM lesson_contents WHERE lesson = ?1 AND length(data) = ?4 AND data = coalesce(?3, x'')`
	_, err := tx.Exec(`
		INSERT INTO lesson_contents (lesson, data) SELECT ?1, coalesce(?3, x'') WHERE NOT EXISTS (`+same+`);
		INSERT OR REPLACE INTO lesson_files (lesson, version, name, content) VALUES (?1, 0, ?2, (`+same+`))`, slug, name, data, len(data))
	return err
}
