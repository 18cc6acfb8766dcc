package db

import (
	"context"
	"database/sql"
)

// Query reads every row of a query through scan.
func Query[T any](ctx context.Context, db *DB, scan func(*sql.Rows) (T, error), query string, arguments ...any) ([]T, error) {
	rows, err := db.Reader.QueryContext(ctx, query, arguments...)
	if err != nil {
		return nil, err
	}
	return scanAll(rows, scan)
}

// Collect is Query within a write.
func Collect[T any](tx *sql.Tx, scan func(*sql.Rows) (T, error), query string, arguments ...any) ([]T, error) {
	rows, err := tx.Query(query, arguments...)
	if err != nil {
		return nil, err
	}
	return scanAll(rows, scan)
}

func scanAll[T any](rows *sql.Rows, scan func(*sql.Rows) (T, error)) (values []T, _ error) {
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		value, err := scan(rows)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, rows.Err()
}
