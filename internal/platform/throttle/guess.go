package throttle

import "time"

// TooMany means that there have been too many wrong tries.
type TooMany struct{ Wait time.Duration }

func (TooMany) Error() string { return "there have been too many wrong tries" }

// Guess makes a try, unless there have been too many. Only one that fails counts.
func (t *Throttle) Guess(key string, try func() error) error {
	if wait := t.Try(key, time.Now()); wait > 0 {
		return TooMany{wait}
	}
	err := try()
	if err == nil {
		t.Forgive(key)
	}
	return err
}
