package sandbox

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
)

const maxRows = 1000

// query runs SQL on the world's database and gives the rows as JSON. The database
// is rebuilt in memory from the statements that made it, and one that writes joins them.
func (w *world) query(statement string) (string, error) {
	numbers := w.State.Under(sim.DatabaseArea)
	var history []string
	for _, number := range numbers {
		history = append(history, jsontext.Plain(w.State[sim.Place(sim.DatabaseArea, number)]))
	}
	exchange := sim.Exchange{Area: sim.DatabaseArea, Method: "SQL", Path: statement, Status: http.StatusOK}
	var changes []sim.Change
	started, known := time.Now(), w.moments()
	keep := func(number string, ran *moment) {
		if ran.used && known[number] == 0 {
			if exchange.Moments == nil {
				exchange.Moments = map[string]int64{}
			}
			exchange.Moments[number] = ran.micros
		}
	}
	err := withDatabase(driverFor(append(history, statement)), func(ctx context.Context, conn *sql.Conn) error {
		for i, number := range numbers {
			ran := begin(cmp.Or(known[number], started.UnixMicro()), number)
			if _, err := conn.ExecContext(ctx, history[i]); err != nil {
				return fmt.Errorf("setting up the database: %w", err)
			}
			keep(number, ran)
		}
		w.setUp += time.Since(started)
		number := strconv.Itoa(len(numbers) + 1)
		before := versionOf(ctx, conn)
		ran := begin(time.Now().UnixMicro(), number)
		exchange.Plan = planOf(ctx, conn, statement)
		rows, err := readRows(ctx, conn, statement)
		if exchange.Reply = rows; err == nil && versionOf(ctx, conn) != before {
			changes = []sim.Change{{Place: sim.Place(sim.DatabaseArea, number), After: jsontext.Encode(statement)}}
			keep(number, ran)
		}
		return err
	})
	if err != nil {
		exchange.Status, exchange.Reply = http.StatusBadRequest, strings.TrimPrefix(err.Error(), "SQL logic error: ")
		return "", errors.Join(errors.New(exchange.Reply), w.note(exchange))
	}
	return exchange.Reply, w.note(exchange, changes...)
}

// moments gives the time at which each statement first ran, for those whose values depend on it.
func (w *world) moments() map[string]int64 {
	known := map[string]int64{}
	for _, exchange := range w.history(sim.DatabaseArea) {
		maps.Copy(known, exchange.Moments)
	}
	return known
}

func withDatabase(driverName string, use func(context.Context, *sql.Conn) error) error {
	ctx := context.Background() // the worker is killed, not cancelled
	database, err := sql.Open(driverName, ":memory:?_pragma=temp_store(memory)")
	if err != nil {
		return err
	}
	defer func() { _ = database.Close() }()
	conn, err := database.Conn(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	if err := confine(conn); err != nil {
		return err
	}
	return use(ctx, conn)
}

// confine closes SQLite's ways to real files: ATTACH and VACUUM INTO, and the pragmas that move its temporary ones.
// Transactions go too, since each query starts from the stored statements. Full-text search needs data_version.
func confine(conn *sql.Conn) error {
	if _, err := sqlite.Limit(conn, sqlite3.SQLITE_LIMIT_ATTACHED, 0); err != nil {
		return err
	}
	return conn.Raw(func(driver any) error {
		return driver.(sqlite.AuthorizerRegisterer).RegisterAuthorizer(
			func(action sqlite.AuthorizerActionCode, name, _, _, _ string) sqlite.AuthorizerReturnCode {
				if action == sqlite.AuthAttach || action == sqlite.AuthTransaction ||
					(action == sqlite.AuthPragma && name != "table_info" && name != "data_version") {
					return sqlite.AuthorizerDeny
				}
				return sqlite.AuthorizerOK
			},
		)
	})
}

// planOf asks SQLite how it would go about a statement. Of several statements it would run all but the first, so those get no plan.
func planOf(ctx context.Context, conn *sql.Conn, statement string) []string {
	if strings.Contains(strings.TrimRight(statement, "; \t\r\n"), ";") {
		return nil
	}
	rows, _ := readRows(ctx, conn, "EXPLAIN QUERY PLAN "+statement) // running it will report any error
	var plan []string
	for _, row := range jsontext.Items([]byte(rows)) {
		plan = append(plan, jsontext.Plain(jsontext.At(row, "detail")))
	}
	return plan
}

func versionOf(ctx context.Context, conn *sql.Conn) string {
	version, _ := readRows(ctx, conn, "SELECT total_changes(), group_concat(sql) FROM sqlite_schema") // cannot fail on an open database
	return version
}

func readRows(ctx context.Context, conn *sql.Conn, statement string) (string, error) {
	rows, err := conn.QueryContext(ctx, statement)
	if err != nil {
		return "", err
	}
	defer func() { _ = rows.Close() }()
	columns, err := rows.Columns()
	records := []json.RawMessage{}
	for err == nil && rows.Next() {
		if len(records) == maxRows {
			return "", fmt.Errorf("the query gives more than %d rows; add a LIMIT", maxRows)
		}
		var record json.RawMessage
		record, err = readRow(rows, columns)
		records = append(records, record)
	}
	return string(jsontext.Encode(records)), errors.Join(err, rows.Err())
}

func readRow(rows *sql.Rows, columns []string) (json.RawMessage, error) {
	values, targets := make([]any, len(columns)), make([]any, len(columns))
	for i := range values {
		targets[i] = &values[i]
	}
	err := rows.Scan(targets...)
	fields := make([]jsontext.Field, len(columns))
	for i, value := range values {
		if number, ok := value.(float64); ok && math.IsInf(number, 0) {
			value = fmt.Sprint(number)
		}
		fields[i] = jsontext.Field{Name: columns[i], Value: jsontext.Encode(value)}
	}
	return jsontext.Object(fields), err
}
