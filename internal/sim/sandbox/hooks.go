package sandbox

import (
	"crypto/sha256"
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
	"go.starlark.net/syntax"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
)

func hookFlaws(defined map[string]*syntax.DefStmt) []Flaw {
	before, after := defined[string(sim.Before)], defined[string(sim.After)]
	switch {
	case before == nil && after == nil:
		return []Flaw{{Line: 1, Message: "hooks need def before(call), def after(call, result), or both"}}
	case before != nil && len(before.Params) != 1:
		return []Flaw{{Line: int(before.Def.Line), Message: "write it as: def before(call):"}}
	case after != nil && len(after.Params) != 2:
		return []Flaw{{Line: int(after.Def.Line), Message: "write it as: def after(call, result):"}}
	}
	return nil
}

func argumentsFor(thread *starlark.Thread, w *world) (starlark.Tuple, error) {
	switch w.Hook {
	case sim.Before:
		return starlark.Tuple{callValue(w)}, nil
	case sim.After:
		return starlark.Tuple{callValue(w), starlarkstruct.FromStringDict(starlark.String("result"), starlark.StringDict{
			"text":     starlark.String(w.Result.Text),
			"json":     valueOr(starlark.None, w.Result.Text),
			"is_error": starlark.Bool(w.Result.IsError),
		})}, nil
	default:
		arguments, err := fromJSON(thread, w.Arguments)
		return starlark.Tuple{arguments}, err
	}
}

// callValue is the call as code sees it. A hook also meets invalid calls, whose arguments are then empty.
func callValue(w *world) starlark.Value {
	arguments := starlark.Value(starlark.NewDict(0))
	if jsontext.IsObject([]byte(w.Arguments)) {
		arguments = valueOr(arguments, w.Arguments)
	}
	return starlarkstruct.FromStringDict(starlark.String("call"), starlark.StringDict{
		"id": starlark.String(w.Call.ID), "name": starlark.String(w.Call.Name), "args": arguments,
		"attempt": starlark.MakeInt(w.Call.Attempt), "task": starlark.String(w.Call.Task), "earlier": textList(w.Call.Earlier),
		"annotations": valueOr(starlark.None, string(jsontext.Encode(w.Call.Annotations))),
	})
}

func valueOr(fallback starlark.Value, text string) starlark.Value {
	if value, err := fromJSON(&starlark.Thread{}, text); err == nil {
		return value
	}
	return fallback
}

// verdict makes allow(), ask() or refuse(why), for a hook to return.
func verdict(policy sim.Policy) *starlark.Builtin {
	return textBuiltin(string(policy), 0, 1, func(texts []string) (starlark.Value, error) {
		return fromJSON(&starlark.Thread{}, string(jsontext.Encode(map[string]string{"policy": string(policy), "why": texts[0]})))
	})
}

// newID looks random, but follows from the step, so that the same run always makes the same ids.
// Agents number their steps afresh, and the count of keyed requests keeps their ids apart.
func (w *world) newID() string {
	w.idsMade++
	return fmt.Sprintf("%.4x", sha256.Sum256(fmt.Append(nil, w.Call.Seq, w.idsMade, len(w.Past))))
}
