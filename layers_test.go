package roundtrip_test

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A package may import only those below it.
var layers = []string{
	"bench", "cmd/web", "internal/testkit", "internal/web", "internal/export", "views", "static", "internal/gateway", "internal/program", "internal/editor", "internal/stage", "internal/playground", "internal/lecture", "internal/runner",
	"internal/quota", "internal/models", "internal/library", "internal/progress", "internal/quiz", "internal/grades", "internal/class", "internal/roster",
	"internal/course", "lessons", "internal/transcript", "internal/recorder", "internal/mcptools", "internal/tools", "internal/provider", "internal/sim", "internal/wire",
	"internal/db", "internal/hall", "internal/memo", "internal/throttle", "internal/prose",
	"internal/yamlfile", "internal/jsontext", "internal/text", "internal/words",
}

var forbidden = map[string][]string{
	"internal/sim":   {"net/http", "database/sql", "html", "roundtrip/internal/db"},
	"internal/stage": {"html", "github.com/a-h/templ"},
}

func TestImportsPointDown(t *testing.T) {
	err := filepath.WalkDir(".", func(folder string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || folder == "." {
			return err
		}
		if entry.Name() == "node_modules" || strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		if found, _ := build.ImportDir(folder, 0); len(found.GoFiles) > 0 {
			checkImports(t, filepath.ToSlash(folder), found.Imports)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func checkImports(t *testing.T, name string, imports []string) {
	level := slices.Index(layers, name)
	if level < 0 {
		t.Errorf("%s has no place in the layers", name)
	}
	for _, imported := range imports {
		own, ours := strings.CutPrefix(imported, "roundtrip/")
		if (ours && (slices.Index(layers, own) <= level || own == "internal/testkit")) || slices.Contains(forbidden[name], imported) {
			t.Errorf("%s must not import %s", name, imported)
		}
	}
}
