package library

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"roundtrip/internal/assess/history"
	"roundtrip/internal/authoring"
	"roundtrip/internal/authoring/editor"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/recorder"
)

// Errors that a page explains.
var (
	ErrNotFound = refuse.NotFound("there is no such lesson or course of yours")
	ErrStale    = refuse.Conflict("this lesson has been changed in another tab; reload to get those changes")
)

func (l *Library) entriesWhere(ctx context.Context, condition string, arguments ...any) ([]authoring.Entry, error) {
	return db.Query(ctx, l.db, func(rows *sql.Rows) (entry authoring.Entry, err error) {
		var updated int64
		err = rows.Scan(&entry.Slug, &entry.Owner, &entry.Audience, &entry.Revision, &entry.Published, &updated)
		entry.Updated = time.Unix(updated, 0).UTC()
		return entry, err
	}, `SELECT slug, owner, audience, revision, published, updated_at FROM lessons
		WHERE owner != '' AND `+condition+` ORDER BY updated_at DESC, rowid DESC`, arguments...)
}

// Entries lists an instructor's lessons, the last edited first.
func (l *Library) Entries(ctx context.Context, owner string) ([]authoring.Entry, error) {
	return l.entriesWhere(ctx, `owner = ?`, owner)
}

// Draft gives a lesson only to its author. The revision is read first, so a save in between can only make it stale.
func (l *Library) Draft(ctx context.Context, owner, slug string) (authoring.Draft, error) {
	entries, err := l.entriesWhere(ctx, `slug = ? AND owner = ?`, slug, owner)
	if err != nil || entries == nil {
		return authoring.Draft{}, errors.Join(err, ErrNotFound)
	}
	files, err := l.files(ctx, slug, 0)
	return authoring.Draft{Entry: entries[0], Files: files}, err
}

// Create stores a new draft under the slug wanted or, if that is taken, under the same with a number.
// Links to the slugs that it had before are turned to the new one.
func (l *Library) Create(ctx context.Context, owner, wanted string, files authoring.Files, former ...string) (slug string, err error) {
	if err := files.WithinLimits(); err != nil {
		return "", err
	}
	served := l.builtIn.With(l.folder.Read(ctx))
	err = l.db.Write(ctx, func(tx *sql.Tx) error {
		slug = wanted
		for number, taken := 2, false; ; number++ {
			if err := tx.QueryRow(`SELECT EXISTS (SELECT 1 FROM lessons WHERE slug = ?)`, slug).Scan(&taken); err != nil {
				return err
			}
			if _, isServed := served.Lesson(slug); !taken && !isServed && served.Broken[slug] == nil {
				break
			}
			slug = fmt.Sprint(wanted, "-", number)
		}
		if _, err := tx.Exec(`INSERT INTO lessons (slug, owner, updated_at) VALUES (?, ?, ?)`, slug, owner, time.Now().Unix()); err != nil {
			return err
		}
		return writeFiles(tx, slug, nil, editor.Relink(files, former, slug))
	})
	return slug, err
}

// Save replaces a draft's files, unless someone has saved since it was read.
// With a reason, it first keeps the old ones as a version, and gives that version's number.
func (l *Library) Save(
	ctx context.Context, draft authoring.Draft, files authoring.Files, reason string,
) (_ authoring.Draft, kept int, err error) {
	if err := files.WithinLimits(); err != nil {
		return draft, 0, err
	}
	err = l.db.Write(ctx, func(tx *sql.Tx) error {
		if err := touch(tx, draft, `revision = revision + 1`); err != nil {
			return err
		}
		if reason != "" {
			var err error
			if kept, err = keepVersion(tx, draft.Slug, reason); err != nil {
				return err
			}
		}
		if err := forgetPreviews(tx, draft); err != nil {
			return err
		}
		return writeFiles(tx, draft.Slug, draft.Files, files)
	})
	draft.Revision, draft.Files = draft.Revision+1, files
	return draft, kept, err
}

// touch changes a lesson's row, provided that the draft is still as it was read.
func touch(tx *sql.Tx, draft authoring.Draft, change string, arguments ...any) error {
	result, err := tx.Exec(`UPDATE lessons SET `+change+`, updated_at = ? WHERE slug = ? AND revision = ? AND owner = ?`,
		append(arguments, time.Now().Unix(), draft.Slug, draft.Revision, draft.Owner)...)
	if err != nil {
		return err
	}
	if changed, err := result.RowsAffected(); err != nil || changed == 0 {
		return errors.Join(err, ErrStale)
	}
	return nil
}

// forgetPreviews clears what previewing the last revision left behind.
func forgetPreviews(tx *sql.Tx, draft authoring.Draft) error {
	address := draft.Slug + authoring.DraftMark
	return errors.Join(recorder.DeletePreviews(tx, draft.Owner, address), history.EraseAnswers(tx, draft.Owner, address))
}

// Delete erases a lesson and its versions. What students did in it stays theirs.
func (l *Library) Delete(ctx context.Context, draft authoring.Draft) error {
	slug := draft.Slug
	err := l.db.Write(ctx, func(tx *sql.Tx) error {
		if err := forgetPreviews(tx, draft); err != nil {
			return err
		}
		_, err := tx.Exec(`
			DELETE FROM lesson_files WHERE lesson = ?1;
			DELETE FROM lesson_contents WHERE lesson = ?1;
			DELETE FROM lesson_versions WHERE lesson = ?1;
			UPDATE lessons SET owner = '', published = 0 WHERE slug = ?1`, slug)
		return err
	})
	return errors.Join(err, l.shelve(ctx, slug))
}
