package sandbox

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
)

type command func(arguments []string, input string) (output string, err error)

func (s *shell) commands() map[string]command {
	fixed := func(output string, err error) command {
		return func([]string, string) (string, error) { return output, err }
	}
	return map[string]command{
		"echo": func(arguments []string, _ string) (string, error) { return strings.Join(arguments, " ") + "\n", nil },
		"cat":  s.cat, "ls": s.ls, "rm": s.rm, "cp": s.cp, "mv": s.mv, "grep": s.grep, "head": s.head, "wc": s.wc,
		"env": s.env, "printenv": s.env, "curl": s.curl,
		"pwd": fixed("/\n", nil), "true": fixed("", nil), "false": fixed("", errQuiet), "mkdir": fixed("", nil),
	}
}

// split parts single-letter flags from the other arguments.
func split(arguments []string) (flags string, operands []string) {
	for _, argument := range arguments {
		if letters, isFlag := strings.CutPrefix(argument, "-"); isFlag {
			flags += letters
		} else {
			operands = append(operands, argument)
		}
	}
	return flags, operands
}

func lines(texts []string) string {
	if len(texts) == 0 {
		return ""
	}
	return strings.Join(texts, "\n") + "\n"
}

// filesAt lists the file at a path, or else the files below it.
func (s *shell) filesAt(name string) []string {
	if s.State[filePlace(name)] != nil {
		return []string{name}
	}
	below := s.State.Under(filePlace(name))
	for i := range below {
		below[i] = strings.TrimPrefix(filePlace(name)+"/"+below[i], sim.FilesArea+"/")
	}
	return below
}

func (s *shell) cat(arguments []string, input string) (string, error) {
	_, names := split(arguments)
	if names == nil {
		return input, nil
	}
	output := ""
	for _, name := range names {
		text, err := s.readFile(name)
		if err != nil {
			return output, err
		}
		if text != "" {
			output += strings.TrimSuffix(text, "\n") + "\n"
		}
	}
	return output, nil
}

func (s *shell) ls(arguments []string, _ string) (string, error) {
	_, names := split(arguments)
	if names == nil {
		names = []string{"."}
	}
	var listed []string
	for _, name := range names {
		if s.filesAt(name) == nil && filePlace(name) != sim.FilesArea {
			return lines(listed), s.noSuchFile(fileExchange("LIST", name))
		}
		listed = append(listed, s.filesAt(name)...)
	}
	exchange := fileExchange("LIST", strings.Join(names, " "))
	exchange.Reply = strings.Join(listed, "\n")
	return lines(listed), s.note(exchange)
}

func (s *shell) rm(arguments []string, _ string) (string, error) {
	flags, names := split(arguments)
	for _, name := range names {
		files := []string{name}
		if below := s.filesAt(name); below != nil && strings.ContainsAny(flags, "rR") {
			files = below
		} else if below == nil && strings.Contains(flags, "f") {
			continue
		}
		for _, file := range files {
			if err := s.deleteFile(file); err != nil {
				return "", err
			}
		}
	}
	return "", nil
}

func (s *shell) cp(arguments []string, _ string) (string, error) {
	_, names := split(arguments)
	if len(names) != 2 {
		return "", errors.New("give one file and its new path")
	}
	text, err := s.readFile(names[0])
	if err != nil {
		return "", err
	}
	if strings.HasSuffix(names[1], "/") || s.State.Under(filePlace(names[1])) != nil {
		names[1] = path.Join(names[1], path.Base(names[0]))
	}
	if filePlace(names[0]) == filePlace(names[1]) {
		return "", errors.New("those are the same file")
	}
	return "", s.writeFile(names[1], jsontext.Encode(text))
}

func (s *shell) mv(arguments []string, input string) (string, error) {
	if _, err := s.cp(arguments, input); err != nil {
		return "", err
	}
	_, names := split(arguments)
	return "", s.deleteFile(names[0])
}

func (s *shell) grep(arguments []string, input string) (string, error) {
	flags, operands := split(arguments)
	if operands == nil {
		return "", errors.New("give a pattern")
	}
	expression := operands[0]
	if strings.Contains(flags, "i") {
		expression = "(?i)" + expression
	}
	pattern, err := regexp.Compile(expression)
	if err != nil {
		return "", err
	}
	var found []string
	scan := func(label, text string) {
		for line := range strings.Lines(text) {
			if line = strings.TrimSuffix(line, "\n"); pattern.MatchString(line) != strings.Contains(flags, "v") {
				found = append(found, label+line)
			}
		}
	}
	scan("", input)
	for _, name := range operands[1:] {
		if s.filesAt(name) == nil {
			return lines(found), s.noSuchFile(fileExchange("READ", name))
		}
		for _, file := range s.filesAt(name) {
			text, err := s.readFile(file)
			if err != nil {
				return lines(found), err
			}
			prefix := ""
			if file != name || len(operands) > 2 {
				prefix = file + ":"
			}
			scan(prefix, text)
		}
	}
	if found == nil {
		return lines(found), errQuiet
	}
	return lines(found), nil
}

func (s *shell) head(arguments []string, input string) (string, error) {
	count := 10
	arguments = slices.DeleteFunc(arguments, func(argument string) bool {
		number, err := strconv.Atoi(strings.TrimLeft(argument, "-n"))
		if err == nil {
			count = number
		}
		return err == nil
	})
	text, err := s.cat(arguments, input)
	all := slices.Collect(strings.Lines(text))
	return strings.Join(all[:min(count, len(all))], ""), err
}

func (s *shell) wc(arguments []string, input string) (string, error) {
	flags, _ := split(arguments)
	text, err := s.cat(arguments, input)
	all := fmt.Sprintln(strings.Count(text, "\n"), len(strings.Fields(text)), len(text))
	if position := strings.Index("lwc", flags); len(flags) == 1 && position >= 0 {
		return strings.Fields(all)[position] + "\n", err
	}
	return all, err
}

func (s *shell) env(arguments []string, _ string) (string, error) {
	if len(arguments) > 0 {
		if s.variables[arguments[0]] == "" {
			return "\n", errQuiet
		}
		return s.variables[arguments[0]] + "\n", nil
	}
	var all []string
	for _, name := range slices.Sorted(maps.Keys(s.variables)) {
		all = append(all, name+"="+s.variables[name])
	}
	return lines(all), nil
}
