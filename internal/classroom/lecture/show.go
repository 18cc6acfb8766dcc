package lecture

// Show is where a class's lecture stands. It is stored after every move, so a restart changes nothing.
type Show struct {
	ID       string         `json:"id"`
	Lecture  Lecture        `json:"lecture"`
	Item     int            `json:"item"` // -1 while students join; past the last, the homework
	Step     int            `json:"step"`
	Scenes   map[int]*Scene `json:"scenes"` // by item
	Topic    string         `json:"topic"`  // of the poll on screen, if any
	Revealed bool           `json:"revealed"`
	Asked    []string       `json:"asked"` // topics that the clicker has stopped at
	Hands    bool           `json:"hands"`
}

// Scene is the class's own run of a scenario. It is the instructor's and private, so nobody can read ahead in it.
type Scene struct {
	Run     string `json:"run"`
	Version string `json:"version"`           // of the scenario
	Decided int    `json:"decided,omitempty"` // the step that holds the class's ruling
	Other   string `json:"other,omitempty"`   // the run in which that went the other way
	Forked  bool   `json:"forked,omitempty"`  // the two have changed places
}

// State is a show with the votes on its screen.
type State struct {
	*Show          // nil between lectures
	Rounds []Round // of the poll on screen
}

// Current is the item on screen, and empty before the first and after the last.
func (s *State) Current() Item {
	if s.Item < 0 || s.Item >= len(s.Lecture.Items) {
		return Item{}
	}
	return s.Lecture.Items[s.Item]
}

// Round is the latest round of the poll on screen, or nil.
func (s *State) Round() *Round {
	if len(s.Rounds) == 0 {
		return nil
	}
	return &s.Rounds[len(s.Rounds)-1]
}

// SteppingToReveal reports whether the run has gone on from a prediction, and has yet to settle it.
func (s *State) SteppingToReveal() bool {
	round := s.Round()
	return round != nil && !s.Revealed && round.Poll.AskedAt > 0 && s.Step > round.Poll.AskedAt
}
