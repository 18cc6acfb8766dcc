package db

import (
	"database/sql"
	"errors"
	"path/filepath"
	"testing"
)

func TestVersionsOfALessonShareTheirFilesAfterTheUpgrade(t *testing.T) {
	must := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	folder := t.TempDir()
	old, err := sql.Open("sqlite", filepath.Join(folder, FileName))
	must(nil, err)
	migrator, err := newMigrator(old)
	must(nil, err)
	must(migrator.UpTo(t.Context(), 12))
	_, err = old.Exec(`
		INSERT INTO lessons (slug, owner, updated_at) VALUES ('a', 'o', 0), ('b', 'o', 0);
		INSERT INTO lesson_files VALUES
			('a', 0, 'i.png', x'0001'), ('a', 1, 'i.png', x'0001'), ('a', 2, 'i.png', x'0002'), ('a', 2, 'j.png', x'0001'),
			('a', 0, 'none', x''), ('b', 0, 'i.png', x'0001')`)
	must(nil, errors.Join(err, old.Close()))

	upgraded, err := Open(t.Context(), folder)
	must(nil, err)
	defer func() { _ = upgraded.Close() }()
	var files string
	var contents int
	must(nil, upgraded.Reader.QueryRow(`
		SELECT group_concat(f.lesson || version || name || '=' || hex(data), ' ' ORDER BY f.lesson, version, name),
			(SELECT count(*) FROM lesson_contents)
		FROM lesson_files AS f JOIN lesson_contents ON id = content`).Scan(&files, &contents))
	if files != "a0i.png=0001 a0none= a1i.png=0001 a2i.png=0002 a2j.png=0001 b0i.png=0001" || contents != 4 {
		t.Errorf("%d contents for %s", contents, files)
	}
}
