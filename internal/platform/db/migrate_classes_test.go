package db

import (
	"database/sql"
	"path/filepath"
	"testing"
)

func TestAClassKeepsItsRecordsWhenTheyAreStoredByStudent(t *testing.T) {
	t.Parallel()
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
	must(old.Exec(`
		INSERT INTO classes (code, owner, settings) VALUES ('C', 'o', '{}');
		INSERT INTO students (id, class, name, name_key) VALUES ('s', 'C', 'Sam', 'sam');
		INSERT INTO class_answers VALUES (1, 's', 9, 'l', 'q', '', '["got first"]', 1, 20), (2, 's', 4, 'l', 'q', '', '["brought"]', 0, 10);
		INSERT INTO class_attempts VALUES (1, 's', 1, 'l/lab', '{"passed":true,"variants":[{"run":"r","goals":[{"met":true}]}]}', 30),
			(2, 's', 2, 'l/lab', '{"passed":false,"variants":null}', 40);
		INSERT INTO class_visits VALUES ('s', 'l', '{}', 50);
		INSERT INTO rounds (class, topic, poll) VALUES ('C', 't', '{}');
		INSERT INTO votes VALUES (1, 's', '[2]')`))
	must(nil, old.Close())

	upgraded, err := Open(t.Context(), folder)
	must(nil, err)
	defer func() { _ = upgraded.Close() }()
	for query, want := range map[string]string{
		`SELECT group_concat(concat(chosen, correct, created_at) ORDER BY received) FROM class_answers`: `["got first"]120,["brought"]010`,
		`SELECT group_concat(concat(passed, variants, created_at)) FROM class_attempts`:                 `1[{"run":"r"}]30,0[]40`,
		`SELECT concat(lesson, outline, created_at) FROM class_visits`:                                  `l{}50`,
		`SELECT concat(student, chosen, cancelled) FROM votes JOIN rounds ON id = round`:                `s[2]0`,
	} {
		var got string
		if err := upgraded.Reader.QueryRow(query).Scan(&got); err != nil || got != want {
			t.Errorf("%s gives %s (%v)", query, got, err)
		}
	}
	must(nil, upgraded.Exec(t.Context(), `DELETE FROM classes`))
	var left int
	must(nil, upgraded.Reader.QueryRow(`SELECT count(*) FROM (SELECT student FROM class_answers UNION SELECT student FROM class_attempts
		UNION SELECT student FROM class_visits UNION SELECT student FROM votes)`).Scan(&left))
	if left > 0 {
		t.Error("records outlive their class")
	}
}
