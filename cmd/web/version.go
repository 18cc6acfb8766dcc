package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// scripts/release sets these through the linker.
var releaseName, releaseCommit string

// version tells which build this is.
func version() string {
	info, _ := debug.ReadBuildInfo()
	commit := cmp.Or(releaseCommit, commitOf(info), "unknown")
	return fmt.Sprintf("roundtrip %s (commit %s, %s, %s/%s)", cmp.Or(releaseName, "unreleased"), commit, runtime.Version(), runtime.GOOS,
		runtime.GOARCH)
}

// commitOf reads what go build notes in a clone. go run notes nothing.
func commitOf(info *debug.BuildInfo) string {
	if info == nil {
		return ""
	}
	var commit, changed string
	for _, setting := range info.Settings {
		switch {
		case setting.Key == "vcs.revision":
			commit = fmt.Sprintf("%.12s", setting.Value)
		case setting.Key == "vcs.modified" && setting.Value == "true":
			changed = "+changes"
		}
	}
	if commit == "" {
		return ""
	}
	return commit + changed
}
