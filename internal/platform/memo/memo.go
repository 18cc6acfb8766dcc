// Package memo remembers what is costly to work out again, within a bound on memory.
package memo

import "sync"

// Memo keeps two generations. When the young one is full, the old one is dropped, so what is still asked for survives.
type Memo[K comparable, V any] struct {
	MaxBytes int

	mutex      sync.Mutex
	young, old map[K]entry[V]
	youngBytes int
}

type entry[V any] struct {
	value V
	bytes int
}

// Get gives what was put, if it is still known.
func (m *Memo[K, V]) Get(key K) (value V, known bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	found, known := m.young[key]
	if !known {
		if found, known = m.old[key]; known {
			m.put(key, found)
		}
	}
	return found.value, known
}

// Put remembers a value, unless it alone would fill a generation. Whoever gets it must not change it.
func (m *Memo[K, V]) Put(key K, value V, bytes int) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.put(key, entry[V]{value, bytes})
}

func (m *Memo[K, V]) put(key K, e entry[V]) {
	m.youngBytes -= m.young[key].bytes
	delete(m.young, key)
	delete(m.old, key)
	if e.bytes > m.MaxBytes/2 {
		return
	}
	if m.young == nil || m.youngBytes+e.bytes > m.MaxBytes/2 {
		m.young, m.old, m.youngBytes = map[K]entry[V]{}, m.young, 0
	}
	m.young[key], m.youngBytes = e, m.youngBytes+e.bytes
}
