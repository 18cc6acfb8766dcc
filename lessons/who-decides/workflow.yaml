title: A workflow
extends: agent

workflow:
  - call: {name: get_order, arguments: {order: 7731}}
  - call: {name: track, arguments: {number: "{{result.tracking}}"}}
  - ask: "Tell the customer kindly. Parcel status: {{result.status}}"

script:
  - when: {task_matches: "status: (?P<status>.*(damaged|lost|back).*)"}
    say: I am sorry to say that your parcel was {{match.status}}.
  - when: {task_matches: "status: (?P<status>(out for delivery|delivered).*)"}
    say: Good news! Your parcel is {{match.status}}.
  - when: {task_matches: "status: (?P<status>.*)"}
    say: "The carrier says of your parcel: {{match.status}}"

captions:
  - at: planned
    title: The code writes the call
    text: No model has been asked. This is always the first step, whatever the customer wrote.
  - at: {kind: result, tool: track}
    text: The parcel was damaged, and the carrier points to a second number.
  - at: schema_sent
    text: The only request, {{tokens}}. It has no tool list, so the model can do nothing but write.
  - at: answer
    text: True, kind and unhelpful. The customer's replacement is on a van right now.

predictions:
  - id: follow-the-lead
    after: {kind: result, tool: track}
    ask: The workflow's steps are to look up, track and reply. Who follows up that second number?
    options:
      - text: The model, which will see that it matters.
        true_if: {happens: call_emitted}
        why: It will be given one field and no tools.
      - text: Nobody. There is no step for that.
        true_if: {all: [{happens: execution, times: 2}, {not: {crosses: TW-5340}}]}
        why: A workflow does what its author foresaw, and nothing else.
      - text: The harness, by tracking again.
        true_if: {next: planned}
        why: It would, had someone written that step.

outcome: {happens: schema_sent, times: 1}
