package sandbox

import (
	"context"
	"database/sql"
	"fmt"
	"net/http"
	"strings"
	"unicode"

	"go.starlark.net/starlark"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
)

func searchBuiltin(w *world) *starlark.Builtin {
	return starlark.NewBuiltin(
		"search", func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
			query, under, limit := "", "", 3
			if err := starlark.UnpackArgs("search", args, named, "query", &query, "under?", &under, "limit?", &limit); err != nil {
				return nil, err
			}
			found, err := w.search(query, under, limit)
			if err != nil {
				return nil, err
			}
			return fromJSON(thread, found)
		})
}

// search ranks the world's files against a query with SQLite's full-text search (BM25 over word stems).
func (w *world) search(query, under string, limit int) (string, error) {
	terms := strings.FieldsFunc(query, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	exchange := sim.Exchange{Area: sim.FilesArea, Method: "SEARCH", Path: query, Status: http.StatusOK}
	err := withDatabase("sqlite", func(ctx context.Context, conn *sql.Conn) error {
		_, err := conn.ExecContext(ctx, `CREATE VIRTUAL TABLE pages USING fts5(path UNINDEXED, text, tokenize = porter)`)
		for _, name := range w.State.Under(sim.FilesArea) {
			if err == nil && strings.HasPrefix(name, under) {
				_, err = conn.ExecContext(ctx, `INSERT INTO pages VALUES (?, ?)`, name,
					strings.TrimSpace(jsontext.Plain(w.State[filePlace(name)])))
			}
		}
		if err == nil {
			// The terms hold only letters and digits, so they are safe within the statement.
			exchange.Reply, err = readRows(ctx, conn, fmt.Sprintf(
				`SELECT path, round(-bm25(pages), 1) AS score, text FROM pages('"%s"') ORDER BY rank, path LIMIT %d`,
				strings.Join(terms, `" OR "`), max(0, limit)))
		}
		return err
	})
	if err != nil {
		return "", err
	}
	return exchange.Reply, w.note(exchange)
}
