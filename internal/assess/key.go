package assess

// Key lets a page grade a question without a server. It holds every verdict that an answer can get, and
// static/question/keyed.js only picks among them.
type Key struct {
	Right  Verdict   `json:"-"`
	Others []Outcome `json:"-"`

	// A short answer or a call has one of these. It leads to the name of an outcome, or of a reason to ask again.
	Short    *shortKey         `json:"short,omitempty"`
	Call     *callKey          `json:"call,omitempty"`
	AskAgain map[string]string `json:"askAgain,omitempty"`
}

// Outcome is a verdict with the name by which the script finds it.
type Outcome struct {
	Name    string
	Verdict Verdict
}

// The names that all types share.
const (
	isRight = "right"
	isWrong = "wrong"
)

// Outcomes lists all verdicts, the right one first.
func (k Key) Outcomes() []Outcome { return append([]Outcome{{isRight, k.Right}}, k.Others...) }

// keyOfRows is the key of an answer that is picked. Each value that a row can take must occur in one of the versions.
// The script builds a wrong verdict by taking each row from a version where it is as the student left it.
func keyOfRows(right Verdict, versions ...[]GradedOption) Key {
	key := Key{Right: right}
	for _, rows := range versions {
		key.Others = append(key.Others, Outcome{isWrong, Verdict{Options: rows}})
	}
	return key
}
