package sandbox

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"testing/fstest"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
)

// shell reads commands as a real one does, and carries them out on the simulated world. It starts no process.
type shell struct {
	*world
	variables  map[string]string
	complaints strings.Builder
}

func shellBuiltin(w *world) *starlark.Builtin {
	return starlark.NewBuiltin(
		"shell", func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
			command, env := "", starlark.NewDict(0)
			if err := starlark.UnpackArgs("shell", args, named, "command", &command, "env?", &env); err != nil {
				return nil, err
			}
			s := &shell{world: w, variables: map[string]string{}}
			for name, value := range env.Entries() {
				key, _ := starlark.AsString(name)
				s.variables[key], _ = starlark.AsString(value)
			}
			output, ok := s.script(command)
			return starlarkstruct.FromStringDict(starlark.String("shell"), starlark.StringDict{
				"text": starlark.String(strings.TrimRight(output+s.complaints.String(), "\n")), "ok": starlark.Bool(ok),
			}), nil
		})
}

func (s *shell) script(source string) (output string, ok bool) {
	file, err := syntax.NewParser().Parse(strings.NewReader(source), "sh")
	if err != nil {
		return "", s.succeeded(err)
	}
	return s.statements(file.Stmts)
}

// errQuiet is a failure that has nothing to say, as when grep finds no line.
var errQuiet = errors.New("")

func (s *shell) succeeded(err error) bool {
	if err != nil && !errors.Is(err, errQuiet) {
		s.complaints.WriteString(err.Error() + "\n")
	}
	return err == nil
}

func (s *shell) statements(all []*syntax.Stmt) (output string, ok bool) {
	ok = true
	for _, statement := range all {
		var written string
		written, ok = s.statement(statement, "")
		output += written
	}
	return output, ok
}

func (s *shell) statement(statement *syntax.Stmt, input string) (output string, ok bool) {
	switch command := statement.Cmd.(type) {
	case nil: // only redirections, as in "> empty" or "$(< file)"
		output, err := s.redirected(statement.Redirs, "", func(input string) (string, error) { return input, nil })
		return output, s.succeeded(err)
	case *syntax.CallExpr:
		output, err := s.redirected(statement.Redirs, input, func(input string) (string, error) { return s.call(command, input) })
		return output, s.succeeded(err) != statement.Negated
	case *syntax.BinaryCmd:
		output, ok = s.statement(command.X, input)
		if command.Op == syntax.Pipe || command.Op == syntax.PipeAll {
			return s.statement(command.Y, output)
		}
		if ok != (command.Op == syntax.AndStmt) {
			return output, ok
		}
		more, ok := s.statement(command.Y, input)
		return output + more, ok
	default:
		return "", s.succeeded(errors.New("sh: this shell has only commands, pipes, &&, || and redirections"))
	}
}

func (s *shell) call(command *syntax.CallExpr, input string) (string, error) {
	words, err := expand.Fields(s.expansion(), command.Args...)
	for _, assignment := range command.Assigns {
		if err == nil {
			s.variables[assignment.Name.Value], err = expand.Literal(s.expansion(), assignment.Value)
		}
	}
	if err != nil || len(words) == 0 {
		return "", err
	}
	run, known := s.commands()[words[0]]
	if !known {
		return "", fmt.Errorf("sh: %s: command not found", words[0])
	}
	output, err := run(words[1:], input)
	if err != nil && !errors.Is(err, errQuiet) {
		err = fmt.Errorf("%s: %w", words[0], err)
	}
	return output, err
}

func (s *shell) redirected(redirections []*syntax.Redirect, input string, run func(input string) (string, error)) (string, error) {
	target, kept := "", ""
	for _, redirection := range redirections {
		name, err := expand.Literal(s.expansion(), redirection.Word)
		switch {
		case err != nil, redirection.N != nil && redirection.N.Value == "2":
		case redirection.Hdoc != nil:
			input, err = expand.Document(s.expansion(), redirection.Hdoc)
		case redirection.Op == syntax.RdrIn:
			input, err = s.readFile(name)
		case redirection.Op == syntax.AppOut, redirection.Op == syntax.AppAll:
			target, kept = name, jsontext.Plain(s.State[filePlace(name)])
		case redirection.Op == syntax.RdrOut, redirection.Op == syntax.RdrAll:
			target, kept = name, ""
		}
		if err != nil {
			return "", err
		}
	}
	output, err := run(input)
	switch target {
	case "":
		return output, err
	case "/dev/null":
		return "", err
	default:
		return "", errors.Join(err, s.writeFile(target, jsontext.Encode(kept+output)))
	}
}

func (s *shell) expansion() *expand.Config {
	return &expand.Config{
		Env: expand.FuncEnviron(func(name string) string {
			// Without an answer to "HOME someone", ~someone would look at this machine's users.
			if name == "HOME" || strings.HasPrefix(name, "HOME ") || name == "PWD" {
				return "/"
			}
			return s.variables[name]
		}),
		CmdSubst: func(out io.Writer, command *syntax.CmdSubst) error {
			output, _ := s.statements(command.Stmts)
			_, err := io.WriteString(out, output)
			return err
		},
		ProcSubst: func(*syntax.ProcSubst) (string, error) { return "", errors.New("sh: this shell has no <(…)") },
		ReadDir2:  s.readFolder,
	}
}

func (s *shell) readFolder(name string) ([]fs.DirEntry, error) {
	tree := fstest.MapFS{}
	for _, file := range s.State.Under(sim.FilesArea) {
		tree[file] = &fstest.MapFile{}
	}
	return tree.ReadDir(path.Clean("./" + path.Clean("/"+name)))
}
