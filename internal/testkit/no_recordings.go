//go:build !recordings

package testkit

import "testing"

func recordedCaptures(*testing.T, string) []Capture { return nil }
