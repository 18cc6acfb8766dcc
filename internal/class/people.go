// Package class keeps what is known about people: who they are, and what they answered.
package class

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"time"

	"roundtrip/internal/platform/db"
)

// FirstInstructor is whoever runs the server. The printed link, the bearer token and the command line all act as them.
const FirstInstructor = "instructors"

const instructorPrefix = "instructor"

// IsInstructor tells an instructor from a visitor, whose name is a hash.
func IsInstructor(owner string) bool { return strings.HasPrefix(owner, instructorPrefix) }

// Class is the store of people and answers.
type Class struct{ db *db.DB }

// New makes a class on an open database.
func New(database *db.DB) *Class { return &Class{database} }

// hashOf is how cookies and the secrets of links are stored, so that a copy of the database lets nobody pose as anyone.
func hashOf(secret string) string {
	hash := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(hash[:16])
}

// Owner names the person behind a cookie, as runs and answers know them.
func (c *Class) Owner(ctx context.Context, cookie string) (owner string, err error) {
	err = c.db.Reader.QueryRowContext(ctx, `SELECT coalesce(
		(SELECT owner FROM instructor_browsers WHERE visitor = ?1), (SELECT owner FROM linked_browsers WHERE visitor = ?1), ?1)`,
		hashOf(cookie)).Scan(&owner)
	return owner, err
}

// Newcomer names the person behind a cookie that has just been made.
func Newcomer(cookie string) (owner string) { return hashOf(cookie) }

// SignIn makes a fresh cookie an instructor's.
func (c *Class) SignIn(ctx context.Context, cookie, owner string) error {
	return c.db.Exec(ctx, `INSERT INTO instructor_browsers (visitor, owner, created_at) VALUES (?, ?, ?)`, hashOf(cookie), owner, time.Now().Unix())
}

// SignOut makes a cookie worthless, even to someone who has copied it.
func (c *Class) SignOut(ctx context.Context, cookie string) error {
	return c.db.Exec(ctx, `DELETE FROM instructor_browsers WHERE visitor = ?1; DELETE FROM linked_browsers WHERE visitor = ?1`, hashOf(cookie))
}
