// Package stage turns steps into what to draw: cards, captions, and who wrote what. It writes no HTML.
package stage

import (
	"fmt"
	"iter"
	"slices"

	"roundtrip/internal/lesson"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
)

// Frame is what one step adds to the stage. Frames never repeat or revise each
// other: a thing is drawn once, and shows from its step on while its scope is in force.
type Frame struct {
	sim.Step
	Scopes Scopes
	Turn   int

	Setup   sim.Setup // of the model at this step, which a fork may change
	Carried bool      // over from the run that this is a fork of
	Fork    *sim.Fork // on the first step that is the fork's own

	Caption    Caption
	Mark       Mark
	LoopLine   int
	Prediction *lesson.Question

	Model     ModelView
	Crossings []Crossing
	Harness   HarnessView
	World     *WorldView
	Arrows    []Arrow
	Wire      WireView
}

// Scopes name the stretches of a run that a step lies in.
type Scopes struct {
	Step    string
	Turn    string // from one request to the next
	Context string // while the model's side only grows
	Reply   string // while the latest reply is not yet part of a request
	Call    string // while the harness handles one call
	Wire    string // while each request only adds messages to the one before
	World   string // from one touch of the world to the next; empty before the first
}

// StepScope is in force at just one step.
func StepScope(seq int) string {
	return fmt.Sprint("step-", seq)
}

// List gives the scopes that are in force.
func (s Scopes) List() []string {
	return []string{s.Step, s.Turn, s.Context, s.Reply, s.Call, s.Wire, s.World}
}

// Author is who wrote a piece of text. Each has a colour and a shape.
type Author string

// The authors.
const (
	You      Author = "you"
	Harness  Author = "harness"
	Model    Author = "model"
	World    Author = "world"
	Provider Author = "provider"
)

// Builder makes the frames of a run, in order.
type Builder struct {
	whole *sim.Run
	run   *sim.Run // the same, under the scenario and model of the step in hand
	guide *lesson.Scenario

	next             int // the number of the next step to draw
	opening          int // the first step drawn
	turn             int
	asked            int         // requests in the present conversation
	prompted         bool        // a workflow began it, and not the user
	redrawn          int         // the latest request that draws the model's side from scratch
	listener         string      // the model that got the latest request
	calls            []wire.Part // of the latest reply
	reply            []wire.Part
	results          []string // each result's call, in order
	scopes           Scopes
	lane             Author
	context          modelContext
	request          []string // the latest request's lines
	packed           []Packed // and its contents
	size, sizeBefore int      // of the latest request, and of the one before
	onlyAdded        bool     // the request in hand is given by its new messages alone
	state            sim.State
	changes          int
	revealed         revealed
}

// revealed holds what has come up so far. A newcomer meets each part only when the run does.
type revealed struct{ policy, keys bool }

// NewBuilder starts at a step that WindowStart gave. The run may grow between
// calls of Through. The guide, which may be nil, supplies captions and predictions.
func NewBuilder(run *sim.Run, guide *lesson.Scenario, start int) (*Builder, error) {
	if _, err := wire.DialectNamed(run.Setup.Dialect); err != nil {
		return nil, err
	}
	b := &Builder{whole: run, run: run, guide: guide, next: start, opening: start, scopes: Scopes{Wire: "wire-0", Context: "context-0"}, state: run.Scenario.World.State()}
	for _, step := range run.Through(start - 1).Steps {
		b.advance(step)
	}
	if earlier := run.RequestAt(start - 1); earlier != "" {
		b.request = requestLines(earlier)
	}
	return b, nil
}

// Frames draws a run whole, however long it is.
func Frames(run *sim.Run, guide *lesson.Scenario) ([]Frame, error) {
	builder, err := NewBuilder(run, guide, 1)
	if err != nil {
		return nil, err
	}
	return slices.Collect(builder.Through(len(run.Steps))), nil
}

// Through yields the frames not yet given, up to a step.
func (b *Builder) Through(seq int) iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
		for b.next <= min(seq, len(b.whole.Steps)) {
			frame := b.frame(b.whole.Steps[b.next-1])
			if b.next++; !yield(frame) {
				return
			}
		}
	}
}

// advance takes in what later frames need to know of a step.
func (b *Builder) advance(step sim.Step) {
	b.run, b.scopes.Step = b.whole.AsAt(step.Seq), StepScope(step.Seq)
	if step.Fresh {
		b.asked, b.prompted, b.results = 0, step.Kind == sim.Prompted, nil
		b.clearContext(step)
	}
	switch step.Kind {
	case sim.SchemaSent:
		b.advanceTurn(step)
	case sim.Planned:
		b.calls, b.scopes.Call = nil, ""
	case sim.Validation, sim.ToolsListed, sim.Loaded:
		b.scopes.Call = fmt.Sprint("call-", step.Seq)
	case sim.Decision, sim.Asked:
		b.revealed.policy = b.revealed.policy || step.Wants != sim.WantsReply
	case sim.Execution:
		b.revealed.keys = b.revealed.keys || step.KeysUsed != nil
	}
	if step.Exchanges != nil {
		b.scopes.World = fmt.Sprint("world-", step.Seq)
	}
	if step.Kind == sim.Result {
		b.results = append(b.results, step.CallID)
	}
	if step.Reply != nil {
		b.reply, b.calls = step.Reply.Parts, step.Reply.ClientCalls()
	}
	b.state.Apply(step.Changes...)
	b.changes += len(step.Changes)
	b.lane = laneOf(step)
}

func (b *Builder) advanceTurn(request sim.Step) {
	b.turn, b.asked = b.turn+1, b.asked+1
	b.size, b.sizeBefore = request.Diff.Size(), b.size
	// Another model gets the conversation without what only the last one understood.
	listener := b.run.Setup.Describe()
	if b.asked > 1 && (listener != b.listener || request.Rewritten) {
		b.clearContext(request)
		b.redrawn = request.Seq
	}
	if request.Seq == b.opening {
		b.redrawn = request.Seq
	}
	b.listener = listener
	b.scopes.Turn, b.scopes.Reply, b.scopes.Call = fmt.Sprint("turn-", b.turn), fmt.Sprint("reply-", b.turn), ""
}

func (b *Builder) clearContext(step sim.Step) {
	b.scopes.Context, b.scopes.Reply = fmt.Sprint("context-", step.Seq), ""
	b.context, b.packed = modelContext{}, nil
}

func (b *Builder) frame(step sim.Step) Frame {
	cameFrom := b.lane
	b.advance(step)
	frame := Frame{Step: step, Turn: b.turn, LoopLine: sim.LoopLine(step), Crossings: b.crossings(step)}
	if frame.Setup = b.run.Setup; frame.Setup.Outside {
		frame.LoopLine = 0
	}
	if frame.Carried = b.whole.Carried(step.Seq); step.Seq == b.whole.FirstOwnStep() {
		frame.Fork = b.whole.Fork
	}
	request := ""
	if step.Kind == sim.SchemaSent {
		request = b.addedMessages(step)
		if b.onlyAdded = request != ""; !b.onlyAdded {
			request = b.run.RequestAt(step.Seq)
		}
	}
	frame.Mark = markOf(step, cameFrom)
	frame.Model = b.modelView(step, request)
	frame.Wire = b.wireView(step, request)
	frame.Scopes = b.scopes
	frame.Harness = b.harnessView(step, frame.Model)
	frame.World = b.worldView(step)
	frame.Arrows = b.arrows(step)
	frame.Caption = b.caption(frame)
	if b.guide != nil {
		if question, asked := b.guide.PredictionAt(b.run, step); asked {
			frame.Prediction = &question
		}
	}
	return frame
}

// placeInReply counts from 1, and gives 0 for a call that is not the harness's to handle.
func (b *Builder) placeInReply(callID string) (position, of int) {
	return 1 + slices.IndexFunc(b.calls, func(part wire.Part) bool { return part.Call.ID == callID }), len(b.calls)
}

// A page holds a window of a long run: this many steps behind the current one, and this many ahead.
const (
	stepsBehind = 60
	StepsAhead  = 120
)

// WindowStart is the first step to draw for a page that opens at a step. It begins a turn.
func WindowStart(run *sim.Run, seq int) int {
	for start := min(seq, len(run.Steps)) - stepsBehind; start > 2; start-- {
		if run.Steps[start-1].Kind == sim.SchemaSent {
			return start
		}
	}
	return 1
}
