package db

import (
	"context"
	"testing"
	"time"
)

func TestACancelledQueryEndsAndItsStatementStillWorks(t *testing.T) {
	t.Parallel()
	database, err := Open(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = database.Close() }()
	const count = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?) SELECT max(i) FROM n`
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	var counted int
	started := time.Now()
	err = database.Reader.QueryRowContext(ctx, count, 200_000_000).Scan(&counted)
	if took := time.Since(started); err == nil || took > 10*time.Second {
		t.Errorf("the cancelled query took %s and gave %v", took, err)
	}
	if err := database.Reader.QueryRowContext(t.Context(), count, 3).Scan(&counted); err != nil || counted != 3 {
		t.Errorf("the next one gives %d, %v", counted, err)
	}
}
