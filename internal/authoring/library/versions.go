package library

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"time"

	"roundtrip/internal/authoring"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/refuse"
)

// keepVersion makes the draft's files a version, and gives its number. It copies their names, and shares their contents.
func keepVersion(tx *sql.Tx, slug, reason string) (version int, err error) {
	err = tx.QueryRow(`
		INSERT INTO lesson_versions SELECT ?1, coalesce(max(version), 0) + 1, ?2, ?3 FROM lesson_versions WHERE lesson = ?1
		RETURNING version`, slug, reason, time.Now().Unix()).Scan(&version)
	if err == nil {
		_, err = tx.Exec(`INSERT INTO lesson_files SELECT lesson, ?, name, content FROM lesson_files WHERE lesson = ? AND version = 0`,
			version, slug)
	}
	return version, err
}

// Versions lists them, newest first.
func (l *Library) Versions(ctx context.Context, slug string) ([]authoring.Version, error) {
	return db.Query(ctx, l.db, func(rows *sql.Rows) (version authoring.Version, err error) {
		var created int64
		err = rows.Scan(&version.Number, &version.Reason, &created)
		version.Created = time.Unix(created, 0).UTC()
		return version, err
	}, `SELECT version, reason, created_at FROM lesson_versions WHERE lesson = ? ORDER BY version DESC`, slug)
}

// IsPublished reports whether students get just what the draft holds.
func (l *Library) IsPublished(ctx context.Context, draft authoring.Draft) (bool, error) {
	files, err := l.files(ctx, draft.Slug, draft.Published)
	return draft.Published > 0 && files.Equal(draft.Files), err
}

// Publish makes a draft that passes its check the version that students get.
func (l *Library) Publish(ctx context.Context, draft authoring.Draft, audience authoring.Audience) error {
	unchanged, err := l.IsPublished(ctx, draft)
	if err != nil || unchanged {
		return errors.Join(err, l.SetAudience(ctx, draft, audience))
	}
	if _, err := l.Check(ctx, draft); err != nil {
		return err
	}
	err = l.db.Write(ctx, func(tx *sql.Tx) error {
		version, err := keepVersion(tx, draft.Slug, "Published")
		if err = errors.Join(err, knownAudience(audience)); err != nil {
			return err
		}
		return touch(tx, draft, `audience = ?, published = ?`, audience, version)
	})
	return errors.Join(err, l.shelve(ctx, draft.Slug))
}

// SetAudience changes who may open the published version, whatever state the draft is in.
func (l *Library) SetAudience(ctx context.Context, draft authoring.Draft, audience authoring.Audience) error {
	if err := knownAudience(audience); err != nil {
		return err
	}
	return errors.Join(l.db.Exec(ctx, `UPDATE lessons SET audience = ? WHERE slug = ?`, audience, draft.Slug), l.shelve(ctx, draft.Slug))
}

func knownAudience(audience authoring.Audience) error {
	if !slices.Contains([]authoring.Audience{authoring.Private, authoring.Classes, authoring.Public}, audience) {
		return refuse.Invalid("the audience must be private, classes or public")
	}
	return nil
}

// Version gives the files of one version.
func (l *Library) Version(ctx context.Context, draft authoring.Draft, version int) (authoring.Files, error) {
	files, err := l.files(ctx, draft.Slug, version)
	if err != nil || version < 1 || len(files) == 0 {
		return nil, errors.Join(err, ErrNotFound)
	}
	return files, nil
}

// Restore puts a version's files into the draft. The draft becomes a version first, so nothing is lost.
func (l *Library) Restore(ctx context.Context, draft authoring.Draft, version int) error {
	files, err := l.Version(ctx, draft, version)
	if err == nil {
		_, _, err = l.Save(ctx, draft, files, fmt.Sprint("The draft, before version ", version, " was restored"))
	}
	return err
}
