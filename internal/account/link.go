package account

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"

	"roundtrip/internal/platform/refuse"
)

// ErrNoLink means that a personal link leads to nobody.
var ErrNoLink = refuse.NotFound("this personal link is no longer in use; make a new one on the device that has your progress")

// ErrLinkForInstructor keeps an instructor's rights from being passed on by a link.
var ErrLinkForInstructor = refuse.Forbidden("a personal link is for students; an instructor signs in with the link that the server prints")

// NewLink makes the secret of a person's link. Their earlier link stops working, and browsers that used it stay joined.
func (p *People) NewLink(ctx context.Context, who Principal) (secret string, err error) {
	if who.IsInstructor() {
		return "", ErrLinkForInstructor
	}
	secret = rand.Text()
	return secret, p.DB.Exec(ctx, `INSERT OR REPLACE INTO personal_links (owner, secret) VALUES (?, ?)`, who.ID, HashOf(secret))
}

// LinkOwner finds the person behind a link.
func (p *People) LinkOwner(ctx context.Context, secret string, asker Principal) (owner string, err error) {
	err = p.DB.Reader.QueryRowContext(ctx, `SELECT owner FROM personal_links WHERE secret = ?`, HashOf(secret)).Scan(&owner)
	if errors.Is(err, sql.ErrNoRows) {
		return "", ErrNoLink
	}
	if err == nil && asker.IsInstructor() {
		return "", ErrLinkForInstructor
	}
	return owner, err
}

// Become gives a browser a fresh cookie that stands for a visitor. With bring, the browser's own work becomes theirs too.
func (p *People) Become(ctx context.Context, browser Principal, person string, bring bool) (cookie string, err error) {
	if bring {
		if err := p.Merge(ctx, browser.ID, person); err != nil {
			return "", err
		}
	}
	cookie = rand.Text()
	return cookie, p.DB.Exec(ctx, `INSERT INTO linked_browsers (visitor, owner) VALUES (?, ?)`, HashOf(cookie), person)
}

func closeLink(tx *sql.Tx, owner string) error {
	_, err := tx.Exec(`DELETE FROM personal_links WHERE owner = ?`, owner)
	return err
}

// OtherBrowsers counts those in which the same visitor is known: the linked ones, and the one in which they began.
func (p *People) OtherBrowsers(ctx context.Context, this Browser) (count int, err error) {
	if this.IsInstructor() || this.Cookie == "" {
		return 0, nil
	}
	err = p.DB.Reader.QueryRowContext(ctx, `SELECT (SELECT count(*) FROM linked_browsers WHERE owner = ?1)
		- EXISTS (SELECT 1 FROM linked_browsers WHERE visitor = ?1)`, this.ID).Scan(&count)
	return count, err
}

// Disconnect leaves a visitor's record open in this browser alone, and closes their personal link.
func (p *People) Disconnect(ctx context.Context, keep Browser) error {
	return p.DB.Write(ctx, func(tx *sql.Tx) error { return disconnect(tx, keep) })
}

func disconnect(tx *sql.Tx, keep Browser) error {
	this := HashOf(keep.Cookie)
	_, err := tx.Exec(`UPDATE linked_browsers SET owner = lower(hex(randomblob(16))) WHERE owner = ? AND visitor != ?`, keep.ID, this)
	if err == nil && this != keep.ID && keep.Cookie != "" && !keep.IsInstructor() {
		_, err = tx.Exec(becomesNobody, keep.ID) // the browser in which they began
	}
	return errors.Join(err, closeLink(tx, keep.ID))
}
