package lesson

import (
	"cmp"
	"slices"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/yamlfile"
	"roundtrip/internal/sim"
)

func (r *rules) prediction(at *yamlfile.Node, question Question) {
	if question.After == nil {
		r.lacks(at, "this prediction has no place; say which step it follows, such as: after: call_emitted")
	}
	if len(question.Scenarios()) > 0 {
		r.Add(at.Near("scenario"), "a prediction is about its own scenario; remove this key")
	}
	if cmp.Or(question.Type, Choice) != Choice {
		r.Add(at.Near("type"), "a prediction is a choice; the other types belong in the self-check")
		return
	}
	r.match(at.Near("after"), question.After)
	for i, option := range question.Options {
		if option.TrueIf == nil {
			r.lacks(at.Near("options", i), "the run must decide a prediction; give this option a true_if")
		}
	}
	r.question(at, question, func(*yamlfile.Node, string) {})
}

// questions checks the self-check, and that no id occurs twice in the lesson.
func (r *rules) questions(lesson *Lesson) {
	taken := map[string]bool{}
	claim := func(at *yamlfile.Node, id string) {
		if taken[id] {
			r.Add(at.Near("id"), "another question of this lesson has the id %q; rename one", id)
		}
		taken[id] = true
	}
	var slugs, ideas []string
	for _, idea := range lesson.Ideas {
		ideas = append(ideas, idea.ID)
	}
	for _, scenario := range lesson.Scenarios() {
		if scenario.Lab == nil {
			slugs = append(slugs, scenario.Slug)
		}
		for i, question := range scenario.Predictions {
			claim(scenario.Source.Near("predictions", i), question.ID)
		}
	}
	for i, question := range lesson.Questions {
		at := lesson.QuestionSource.Near(i)
		claim(at, question.ID)
		r.ifSet(at.Near("idea"), "idea", question.Idea, ideas)
		if question.After != nil {
			r.Add(at.Near("after"), "only a prediction is asked after a step; remove this key")
		}
		r.question(at, question, func(place *yamlfile.Node, name string) {
			r.scenario = &Scenario{}
			if name == "" && slugs != nil {
				r.lacks(place, "say which run this is about, such as: scenario: %s", slugs[0])
			} else if r.oneOf(place.Near("scenario"), "scenario", name, slugs); slices.Contains(slugs, name) {
				page, _ := lesson.Page(name)
				r.scenario = page.Scenario
			}
		})
	}
}

// question calls turnTo before it checks anything that asks a scenario's run.
func (r *rules) question(at *yamlfile.Node, question Question, turnTo func(*yamlfile.Node, string)) {
	if !slug.MatchString(question.ID) {
		r.lacks(at.Near("id"), "a question needs an id of small letters, digits and hyphens, which stored answers hold on to")
	}
	r.ifSet(at.Near("type"), "type of question", string(question.Type), texts(Choice, Order, Sort, Point, Write, Short, Recall))
	if question.Scenario != "" || question.See != nil || question.Count != nil {
		turnTo(at, question.Scenario)
		r.match(at.Near("see"), question.See)
		r.fact(at.Near("count"), question.Count)
	}
	if need := question.needs(); need != "" {
		r.lacks(at, "%s", need)
	}
	for i, option := range question.Options {
		place := at.Near("options", i)
		if option.Scenario != "" || (question.Scenario == "" && (option.See != nil || option.TrueIf != nil)) {
			turnTo(place, option.Scenario)
		} else if question.Scenario != "" && i > 0 && question.Options[i-1].Scenario != "" {
			turnTo(at, question.Scenario)
		}
		r.option(place, question, i)
	}
}

// needs says what a question of its type lacks, or gives "".
func (q Question) needs() string {
	switch isChoice := cmp.Or(q.Type, Choice) == Choice; {
	case q.Ask == "", (isChoice || q.Type == Order || q.Type == Sort) && len(q.Options) < 2:
		return "a question needs its wording (ask) and at least two options"
	case q.Many && !isChoice:
		return "many goes only with a choice; remove it"
	case q.Type == Point && (q.See == nil || q.Why == ""):
		return "a point question needs its scenario, the step that is right (see), and why"
	case q.Type == Write && (!jsontext.IsObject(q.Schema) || !jsontext.IsObject(q.Answer) || q.Why == "" || q.Options != nil):
		return "a call question needs a schema, an answer with the arguments that are wanted, and why; it has no options"
	case q.Type == Short && ((len(q.Accept) == 0) == (q.Count == nil) || q.Why == ""):
		return "a short question needs either accept, with the right answers, or count; and why"
	case q.Count != nil && !q.Count.countable():
		return "count takes happens, changes, crosses or secret_crosses"
	case q.Type == Recall && (jsontext.IsNull(q.Answer) || jsontext.IsObject(q.Answer) || q.Options != nil):
		return "a recall question needs an answer, as text to compare with; it has no options"
	default:
		return ""
	}
}

func (r *rules) option(at *yamlfile.Node, question Question, index int) {
	switch option := question.Options[index]; {
	case question.Type == Point && (option.See == nil || option.Why == "" || option.Text != ""):
		r.lacks(at, "here an option is a tempting step (see) and why it is wrong; its text comes from the run")
	case question.Type != Point && (option.Text == "" || option.Why == ""):
		r.lacks(at, "an option needs its text and its feedback (why)")
	case option.Text != "" && slices.ContainsFunc(question.Options[:index], func(other Option) bool { return other.Text == option.Text }):
		r.Add(at, "two options have the same text; reword one")
	case option.Right && option.TrueIf != nil:
		r.Add(at, "this option has both right and true_if; keep one")
	case (option.Right || option.TrueIf != nil) && cmp.Or(question.Type, Choice) != Choice:
		r.Add(at, "right and true_if go only with a choice; remove them")
	case question.Type == Sort:
		r.oneOf(at.Near("side"), "side", string(option.Side), texts(sim.ModelSeat, sim.HarnessSeat))
	case option.Side != "":
		r.Add(at.Near("side"), "side goes only with type: sort")
	}
	r.fact(at.Near("true_if"), question.Options[index].TrueIf)
	r.match(at.Near("see"), question.Options[index].See)
}
