package sandbox

import (
	"database/sql"
	"database/sql/driver"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"modernc.org/sqlite"
)

// moment is when a statement first ran. It is the statement's 'now', and the seed of its random numbers.
// So the statement stores the same values each time that the database is rebuilt.
type moment struct {
	micros int64
	random *rand.ChaCha8
	used   bool
}

// present is the moment of the statement that is running. A worker runs one at a time.
var present = &moment{}

// begin makes a moment the present one. The statement's number keeps apart two that ran in the same microsecond.
func begin(micros int64, number string) *moment {
	var seed [32]byte
	binary.BigEndian.PutUint64(seed[:], uint64(micros))
	copy(seed[8:], number)
	present = &moment{micros: micros, random: rand.NewChaCha8(seed)}
	return present
}

func (m *moment) now() string {
	m.used = true
	return time.UnixMicro(m.micros).UTC().Format("2006-01-02 15:04:05.000Z")
}

func (m *moment) randomBytes(count int64) []byte {
	m.used = true
	bytes := make([]byte, count)
	_, _ = m.random.Read(bytes) // never fails
	return bytes
}

const (
	steadyRandom         = "sqlite with steady random numbers"
	steadyRandomAndClock = "sqlite with steady random numbers and clock"
)

func init() {
	sql.Register(steadyRandom, withSteadyRandom(&sqlite.Driver{}))
	sql.Register(steadyRandomAndClock, withSteadyClock(withSteadyRandom(&sqlite.Driver{})))
}

var mentionsNow = regexp.MustCompile(`(?i)['"](now|subsec\w*)['"]|current_|(date|time|day|epoch)\s*\(\s*\)|strftime\s*\([^,]*\)`)

// driverFor leaves SQLite its own date functions where nothing asks for the time, since they are much faster.
func driverFor(statements []string) string {
	if slices.ContainsFunc(statements, mentionsNow.MatchString) {
		return steadyRandomAndClock
	}
	return steadyRandom
}

func withSteadyRandom(d *sqlite.Driver) *sqlite.Driver {
	d.MustRegisterScalarFunction("random", 0, func(*sqlite.FunctionContext, []driver.Value) (driver.Value, error) {
		return int64(binary.BigEndian.Uint64(present.randomBytes(8))), nil
	})
	d.MustRegisterScalarFunction("randomblob", 1, func(_ *sqlite.FunctionContext, arguments []driver.Value) (driver.Value, error) {
		count, isWhole := arguments[0].(int64)
		if !isWhole || count > maxOutcomeBytes {
			return nil, errors.New("randomblob needs a whole number of bytes that a result can hold")
		}
		return present.randomBytes(max(1, count)), nil
	})
	return d
}

func withSteadyClock(d *sqlite.Driver) *sqlite.Driver {
	replace := func(name, builtIn string, timeAt int) {
		d.MustRegisterDeterministicScalarFunction(name, -1, func(_ *sqlite.FunctionContext, arguments []driver.Value) (driver.Value, error) {
			return callBuiltIn(builtIn, atPresent(arguments, timeAt))
		})
	}
	for _, name := range []string{"date", "time", "datetime", "julianday", "unixepoch", "timediff"} {
		replace(name, name, 0)
	}
	replace("strftime", "strftime", 1) // its format comes first
	replace("current_date", "date", 0)
	replace("current_time", "time", 0)
	replace("current_timestamp", "datetime", 0)
	return d
}

// atPresent writes out the present moment wherever a date function's arguments mean "now".
func atPresent(arguments []driver.Value, timeAt int) (written []any) {
	for i, argument := range arguments {
		text, _ := argument.(string)
		switch text = strings.ToLower(text); {
		case i >= timeAt && text == "now":
			written = append(written, present.now())
		case i == timeAt && (text == "subsec" || text == "subsecond"):
			written = append(written, present.now(), text)
		default:
			written = append(written, argument)
		}
	}
	if len(written) == timeAt {
		written = append(written, present.now())
	}
	return written
}

// plainSQLite still has the date functions that withSteadyClock replaces.
var plainSQLite = sync.OnceValues(func() (*sql.DB, error) { return sql.Open("sqlite", ":memory:") })

func callBuiltIn(name string, arguments []any) (value driver.Value, err error) {
	database, err := plainSQLite()
	if err != nil {
		return nil, err
	}
	places := strings.TrimSuffix(strings.Repeat("?,", len(arguments)), ",")
	var result any
	err = database.QueryRow("SELECT "+name+"("+places+")", arguments...).Scan(&result)
	return result, err
}
