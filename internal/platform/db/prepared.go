package db

import (
	"context"
	"database/sql/driver"
)

const maxPrepared = 500

// preparingConnection compiles each statement once. Without that, when 1,000 students vote at once, the slowest wait half as long
// again (go run ./bench votes). It has one copy of each, so a transaction must close a query's rows before it asks the same again.
type preparingConnection struct {
	sqliteConnection
	prepared map[string]statement
}

type statement interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

func preparing(connection sqliteConnection) preparingConnection {
	return preparingConnection{connection, map[string]statement{}}
}

// keep passes over statements without arguments: those are pragmas and migrations, which do their work as they compile.
func (c preparingConnection) keep(query string, arguments []driver.NamedValue) statement {
	if c.prepared[query] == nil && len(arguments) > 0 && len(c.prepared) < maxPrepared {
		if compiled, err := c.Prepare(query); err == nil { // otherwise the caller meets the error itself
			c.prepared[query] = compiled.(statement)
		}
	}
	return c.prepared[query]
}

func (c preparingConnection) ExecContext(ctx context.Context, query string, arguments []driver.NamedValue) (driver.Result, error) {
	if kept := c.keep(query, arguments); kept != nil {
		return kept.ExecContext(ctx, arguments)
	}
	return c.sqliteConnection.ExecContext(ctx, query, arguments)
}

func (c preparingConnection) QueryContext(ctx context.Context, query string, arguments []driver.NamedValue) (driver.Rows, error) {
	if kept := c.keep(query, arguments); kept != nil {
		return kept.QueryContext(ctx, arguments)
	}
	return c.sqliteConnection.QueryContext(ctx, query, arguments)
}

func (c preparingConnection) Close() error {
	for _, kept := range c.prepared {
		_ = kept.Close()
	}
	return c.sqliteConnection.Close()
}
