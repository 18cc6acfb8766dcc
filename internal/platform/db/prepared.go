package db

import (
	"context"
	"database/sql"
	"database/sql/driver"

	"modernc.org/sqlite"
)

const maxPrepared = 500

// openPool gives connections that compile each statement once. Compiling costs several times as much as a lookup by key.
func openPool(dsn string, size int, watch *watch) (*sql.DB, error) {
	connector, err := sqlite.NewConnector(dsn)
	if err != nil {
		return nil, err
	}
	pool := sql.OpenDB(preparingConnector{connector, watch})
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	return pool, nil
}

type preparingConnector struct {
	driver.Connector
	watch *watch
}

func (c preparingConnector) Connect(ctx context.Context) (driver.Conn, error) {
	if err := c.watch.fault(); err != nil { // the path may now lead to another database
		return nil, err
	}
	connection, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, c.watch.note(err)
	}
	return &preparingConnection{connection.(sqliteConnection), map[string]statement{}, c.watch}, nil
}

type sqliteConnection interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ExecerContext
	driver.QueryerContext
	driver.SessionResetter
	driver.Validator
}

type statement interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

// preparingConnection has one copy of each statement, so a transaction must close a query's rows before it asks the same again.
type preparingConnection struct {
	sqliteConnection
	prepared map[string]statement
	watch    *watch
}

// keep passes over statements without arguments: those are pragmas and migrations, which do their work as they compile.
func (c *preparingConnection) keep(query string, arguments []driver.NamedValue) statement {
	if c.prepared[query] == nil && len(arguments) > 0 && len(c.prepared) < maxPrepared {
		if compiled, err := c.Prepare(query); err == nil { // otherwise the caller meets the error itself
			c.prepared[query] = compiled.(statement)
		}
	}
	return c.prepared[query]
}

func (c *preparingConnection) ExecContext(ctx context.Context, query string, arguments []driver.NamedValue) (driver.Result, error) {
	var result driver.Result
	var err error
	if kept := c.keep(query, arguments); kept != nil {
		result, err = kept.ExecContext(ctx, arguments)
	} else {
		result, err = c.sqliteConnection.ExecContext(ctx, query, arguments)
	}
	return result, c.watch.note(err)
}

func (c *preparingConnection) QueryContext(ctx context.Context, query string, arguments []driver.NamedValue) (driver.Rows, error) {
	var rows driver.Rows
	var err error
	ctx = context.WithoutCancel(ctx) // watching for a cancellation takes a goroutine, and our queries are short
	if kept := c.keep(query, arguments); kept != nil {
		rows, err = kept.QueryContext(ctx, arguments)
	} else {
		rows, err = c.sqliteConnection.QueryContext(ctx, query, arguments)
	}
	if err != nil {
		return nil, c.watch.note(err)
	}
	return watchedRows{rows, c.watch}, nil
}

// watchedRows notices damage that a query meets after its first row.
type watchedRows struct {
	driver.Rows
	watch *watch
}

func (r watchedRows) Next(values []driver.Value) error { return r.watch.note(r.Rows.Next(values)) }

func (c *preparingConnection) Close() error {
	for _, kept := range c.prepared {
		_ = kept.Close()
	}
	return c.sqliteConnection.Close()
}
