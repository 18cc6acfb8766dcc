package db

// Holding is a table that visitors can fill, described so that each person's share of it can be measured.
type Holding struct {
	Table string
	From  string // the table, joined to whatever gives it an owner column
	Bytes string // an expression for the text in a row

	WithoutRowID bool
}

// RowNumber is an expression that is larger for a newer row. A table without rowids has none, so all its rows are number 1.
// They are then measured only when everything is counted again, for all or for one person.
func (h Holding) RowNumber() string {
	if h.WithoutRowID {
		return "1"
	}
	return h.Table + ".rowid"
}

// RowBytes is about what a row's keys and indexes take.
const RowBytes = 100
