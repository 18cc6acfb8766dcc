package db

// Holding is a table that visitors can fill, described so that each person's share of it can be measured.
type Holding struct {
	Table string
	From  string // the table, joined to whatever gives it an owner column
	Bytes string // an expression for the text in a row
}

// RowBytes is about what a row's keys and indexes take.
const RowBytes = 100
