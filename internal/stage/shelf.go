package stage

import (
	"cmp"
	"maps"
	"slices"

	"roundtrip/internal/sim"
)

func (h harnessSide) keys(step sim.Step) []Key {
	if !h.revealed.keys {
		return nil
	}
	var keys []Key
	for _, name := range forShelf(step.KeysUsed, slices.Sorted(maps.Keys(h.run.Scenario.Secrets))) {
		keys = append(keys, Key{name, h.run.Scenario.Secrets[name], slices.Contains(step.KeysUsed, name)})
	}
	return keys
}

func (h harnessSide) rules(step sim.Step) []Rule {
	if !h.revealed.policy {
		return nil
	}
	var rules []Rule
	for _, name := range forShelf([]string{step.Tool}, sim.ToolNames(h.run.Tools())) {
		tool, _ := h.run.Tool(name)
		rules = append(rules, Rule{name, cmp.Or(map[sim.Policy]string{sim.Ask: "ask you"}[tool.Rule()], string(tool.Rule()))})
	}
	return rules
}

// forShelf keeps the first few names, making room for those in use.
func forShelf(inUse, all []string) []string {
	for i := len(all) - 1; i >= 0 && len(all) > maxOnShelf; i-- {
		if !slices.Contains(inUse, all[i]) {
			all = slices.Delete(all, i, i+1)
		}
	}
	return all
}
