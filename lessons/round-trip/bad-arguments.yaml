title: Bad arguments
extends: works

script:
  - call: {name: get_issue, arguments: {id: "#42"}}
  - when: {error: true, result_contains: integer}
    call: {name: get_issue, arguments: {id: 42}}
  - when: {error: true}
    say: "I could not look the issue up. I was told: {{result}}"
  - when: {error: false}
    say: "The issue is “{{result.title}}”, and it is {{result.state}}. The report says: {{result.body}}"
  - when: {error: false}
    say: "I was told: {{result}}"

captions:
  - at: task
    title: The same question
    text: The task, the tool and the tracker are as before, and only the model is a different one.
  - at: schema_sent
    text: The tool list crosses again. Note what it asks for in `id`.
  - at: call_emitted
    text: It copies the issue's number from your question, just as you wrote it.
  - at: {kind: validation, failed: true}
    text: >-
      The schema wants an integer, and `"#42"` is a string. The call goes no further: no decision, no code, and
      no word to the tracker.
  - at: {kind: result, failed: true}
    text: >-
      Every call gets a result, even a bad one. This one names the field, what was wanted and what came, which
      is what a model needs to fix it.
  - at: {kind: schema_sent, nth: 2}
    title: The error crosses
    text: The model gets the whole conversation again. In it are its own bad call and the harness's reply.
  - at: {kind: call_emitted, nth: 2}
    title: The model corrects itself
    text: This is a new call with a new id, and now `id` is the number `42`.
  - at: {kind: validation, failed: false}
    text: The check is the same as before, and this time the call fits.
  - at: {kind: execution, failed: false}
    text: Only now does any code run. The tracker hears one request, and never learns that there was a slip.
  - at: answer
    text: >-
      You get the same answer as before, one request later. The mistake and its error stay in the context, which
      has grown to {{tokens}}.

predictions:
  - id: bad-call
    after: call_emitted
    ask: What does the harness do with this call?
    options:
      - text: It runs the tool, which then fails.
        true_if: {next: execution}
        why: The harness checks a call before any code runs, so the tracker hears nothing.
      - text: It sees what was meant, and lets the call through.
        true_if: {next: {kind: validation, failed: false}}
        why: A validator does not guess. To a program, a string is not a number.
      - text: It rejects the call before anything runs.
        true_if: {next: {kind: validation, failed: true}}
        why: The schema wants an integer, and the quotes make this a string.
  - id: after-rejection
    after: {kind: validation, failed: true}
    ask: What will the model learn of this?
    options:
      - text: Which field was wrong, and what was wanted.
        true_if: {crosses: "id: wanted an integer"}
        why: The harness writes the problem out and sends it back, so the model can try again.
      - text: Nothing. It is just asked again.
        true_if: {not: {crosses: '{"id": "#42"}'}}
        why: Then it would likely make the same slip. Its call and the error both stay in the conversation.
      - text: Only that the call failed, so it will have to guess.
        true_if: {not: {crosses: "id: wanted an integer"}}
        why: Some harnesses are that curt, and their models flounder. This one says what to change.
