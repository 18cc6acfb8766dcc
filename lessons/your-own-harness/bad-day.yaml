title: A bad day
extends: first-loop
task: What is twelve plus thirty?

script:
  - call: {name: add, arguments: {a: twelve, b: thirty}}
  - when: {turn: 2, error: true}
    call:
      - {name: multiply, arguments: {a: 12, b: 30}}
      - {name: add, arguments: '{"a": 12, "b": '}
  - when: {turn: 3, error: true}
    call: {name: add, arguments: {a: 12, b: 30}}
  - when: {result_matches: '^-?[\d.]+$'}
    say: It comes to {{result}}.
  - when: {error: true}
    say: "I could not add them. I was told: {{result}}"
  - when: {error: false}
    say: "I was told: {{result}}"

captions:
  - at: call_emitted
    title: Words for numbers
    text: The schema asked for integers, and the model has read it. A schema is a request until some code enforces it.
  - at: validation
    text: Here the code that enforces it is the harness's. Your loop has none yet.
  - at: {kind: call_emitted, nth: 2}
    title: A tool that nobody offered
    text: Its arguments would fit `add` nicely, so a loop that ignores the name would run the wrong tool.
  - at: {kind: call_emitted, nth: 3}
    title: JSON that stops midway
    text: A second call in the same reply. This text would make `json.loads` raise an exception.
  - at: {kind: schema_sent, nth: 3}
    title: Two calls, two results
    text: Neither ran, and both are answered, each under its own id. A vendor refuses a request that leaves a call open.
  - at: answer
    text: Three bad calls, and a right answer all the same. Each error went back to the model, which could try again.

predictions:
  - id: words-for-numbers
    after: call_emitted
    ask: In Python, `"twelve" + "thirty"` works. What should a harness do with this call?
    options:
      - text: Run it, and send back whatever comes out.
        true_if: {next: execution}
        why: Out comes `twelvethirty`, and the model would take that for the sum.
      - text: End the run.
        true_if: {next: stop}
        why: The model can put this right, if it is told what was wrong.
      - text: Reject it, and tell the model why.
        true_if: {all: [{next: {kind: validation, failed: true}}, {crosses: wanted an integer}]}
        why: It misses the schema, so nothing runs, and the error goes back as its result.
  - id: two-bad-calls
    after: {kind: call_emitted, nth: 3}
    ask: Neither call of this reply can run. What does the next request carry for them?
    options:
      - text: An error result for each
        true_if: {all: [{crosses: unknown tool}, {crosses: not valid JSON}]}
        why: Every call gets one result under its id, whether or not it ran.
      - text: One error, for the first that failed
        true_if: {all: [{crosses: unknown tool}, {not: {crosses: not valid JSON}}]}
        why: That leaves the second call open, and a vendor would refuse the request.
      - text: Nothing, as nothing ran
        true_if: {not: {crosses: unknown tool}}
        why: The model would learn nothing, and the request would be refused.

outcome:
  - {happens: {kind: validation, failed: true}, times: 3}
  - {happens: {kind: answer, contains: It comes to 42.}}
