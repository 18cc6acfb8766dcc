package recorder

import (
	"context"
	"database/sql"

	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/jsontext"
)

// ClearDeleted empties each id whose run has been deleted or has expired, so that a page does not link to it.
func (r *Recorder) ClearDeleted(ctx context.Context, ids []*string) error {
	places, err := db.Query(ctx, r.db, func(rows *sql.Rows) (place int, err error) {
		err = rows.Scan(&place)
		return place, err
	}, `SELECT key FROM json_each(?) WHERE key NOT NULL AND NOT EXISTS (SELECT 1 FROM runs WHERE runs.id = value)`,
		string(jsontext.Encode(ids)))
	for _, place := range places {
		*ids[place] = ""
	}
	return err
}
