package db

import (
	"context"
	"database/sql"
	"database/sql/driver"

	"modernc.org/sqlite"
)

// openPool gives connections that keep their statements, and tell the watch of any damage that they meet.
func openPool(dsn string, size int, watch *watch) (*sql.DB, error) {
	connector, err := sqlite.NewConnector(dsn)
	if err != nil {
		return nil, err
	}
	pool := sql.OpenDB(watchedConnector{connector, watch})
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	return pool, nil
}

type watchedConnector struct {
	driver.Connector
	watch *watch
}

func (c watchedConnector) Connect(ctx context.Context) (driver.Conn, error) {
	if err := c.watch.fault(); err != nil { // the path may now lead to another database
		return nil, err
	}
	connection, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, c.watch.note(err)
	}
	return watchedConnection{preparing(connection.(sqliteConnection)), c.watch}, nil
}

type sqliteConnection interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ExecerContext
	driver.QueryerContext
	driver.SessionResetter
	driver.Validator
}

type watchedConnection struct {
	sqliteConnection
	watch *watch
}

func (c watchedConnection) ExecContext(ctx context.Context, query string, arguments []driver.NamedValue) (driver.Result, error) {
	result, err := c.sqliteConnection.ExecContext(ctx, query, arguments)
	return result, c.watch.note(err)
}

func (c watchedConnection) QueryContext(ctx context.Context, query string, arguments []driver.NamedValue) (driver.Rows, error) {
	rows, err := c.sqliteConnection.QueryContext(ctx, query, arguments)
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
