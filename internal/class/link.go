package class

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
)

// ErrNoLink means that a personal link leads to nobody.
var ErrNoLink = errors.New("this personal link is no longer in use; make a new one on the device that has your progress")

// NewLink makes the secret of a person's link. Their earlier link stops working, and browsers that used it stay joined.
func (c *Class) NewLink(ctx context.Context, owner string) (secret string, err error) {
	secret = rand.Text()
	return secret, c.db.Exec(ctx, `INSERT OR REPLACE INTO personal_links (owner, secret) VALUES (?, ?)`, owner, hashOf(secret))
}

// LinkOwner finds the person behind a link.
func (c *Class) LinkOwner(ctx context.Context, secret string) (owner string, err error) {
	err = c.db.Reader.QueryRowContext(ctx, `SELECT owner FROM personal_links WHERE secret = ?`, hashOf(secret)).Scan(&owner)
	if errors.Is(err, sql.ErrNoRows) {
		return "", ErrNoLink
	}
	return owner, err
}

// Join makes a fresh cookie that of a link's owner.
func (c *Class) Join(ctx context.Context, cookie, owner string) error {
	return c.db.Exec(ctx, `INSERT INTO linked_browsers (visitor, owner) VALUES (?, ?)`, hashOf(cookie), owner)
}

// Merge hands one person's runs, record and classes to another. Other browsers and return codes of the first gain nothing by it.
func (c *Class) Merge(ctx context.Context, from, into string) error {
	return c.db.Exec(ctx, `
		UPDATE runs SET owner = ?1 WHERE owner = ?2;
		UPDATE attempts SET owner = ?1 WHERE owner = ?2;
		UPDATE answers SET owner = ?1 WHERE owner = ?2;
		UPDATE gateways SET owner = ?1 WHERE owner = ?2;
		UPDATE OR IGNORE members SET owner = ?1 WHERE owner = ?2;
		UPDATE return_codes SET owner = '' WHERE owner = ?2;
		UPDATE OR IGNORE places SET owner = ?1 WHERE owner = ?2;
		DELETE FROM places WHERE owner = ?2;
		DELETE FROM personal_links WHERE owner = ?2;
		`+copyRecord, into, from)
}
