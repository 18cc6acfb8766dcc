package db

import (
	"database/sql"
	"path/filepath"
	"testing"
)

func TestStoredLessonsBecomeUTF8AsTheFirstReleaseReadThem(t *testing.T) {
	t.Parallel()
	must := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	files := map[string]struct{ stored, want string }{
		"lesson.md":     {"\x93Zo\xeb\x94\r\n", "“Zoë”\r\n"},
		"mixed.yaml":    {"Zoë \xe9", "ZoÃ« é"},
		"little.yml":    {"Z\x00o\x00\xeb\x00", "Zoë"},
		"big.json":      {"\x00Z\x00o\x00\xeb", "Zoë"},
		"marked.yaml":   {"\xff\xfeZ\x00", "\xff\xfeZ\x00"},
		"sound.yaml":    {"\ufeffZoë\r\n", "\ufeffZoë\r\n"},
		"not-text.yaml": {"PK\x03\x04\x00\xe9", "PK\x03\x04\x00\xe9"},
		"picture.jpg":   {"\xff\xd8\xe9", "\xff\xd8\xe9"},
		"picture.svg":   {"<svg>\xe9", "<svg>\xe9"},
	}
	folder := t.TempDir()
	old, err := sql.Open("sqlite", filepath.Join(folder, FileName))
	must(nil, err)
	migrator, err := newMigrator(old)
	must(nil, err)
	must(migrator.UpTo(t.Context(), 8))
	must(old.Exec(`INSERT INTO lessons (slug, owner, updated_at) VALUES ('l', 'o', 0)`))
	for name, file := range files {
		must(old.Exec(`INSERT INTO lesson_files VALUES ('l', 0, ?1, ?2), ('l', 1, ?1, ?2), ('l', 2, ?1, ?2)`, name, []byte(file.stored)))
	}
	must(nil, old.Close())

	upgraded, err := Open(t.Context(), folder)
	must(nil, err)
	defer func() { _ = upgraded.Close() }()
	for name, file := range files {
		var versions int
		const count = `SELECT count(*) FROM lesson_files JOIN lesson_contents ON id = content WHERE name = ? AND data = ?`
		must(nil, upgraded.Reader.QueryRow(count, name, []byte(file.want)).Scan(&versions))
		if versions != 3 {
			t.Errorf("%s is %q in %d of 3 versions", name, file.want, versions)
		}
	}
}
