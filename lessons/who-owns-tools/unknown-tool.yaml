title: An unknown tool
extends: with-tools
task: Email notes/q3-review.md to board@example.org.

script:
  - call: {name: send_email, arguments: {to: board@example.org, attach: notes/q3-review.md}}
  - when: {error: true, result_matches: unknown tool|not on the list|refused|send_email. not found}
    say: I have no way to send email here, so nothing was sent. I can read the notes and draft the message for you.
  - when: {error: true}
    say: "I could not send it. {{result}}"
  - when: {error: false}
    say: "I was told: {{result}}"

captions:
  - at: schema_sent
    text: The list has `read_file` and `web_search`. Neither sends anything.
  - at: call_emitted
    title: The model names a tool of its own
    text: It has seen many a `send_email` in training, and writes a plausible call to one.
  - at: validation
    text: The harness looks the name up and finds nothing. There is no code to refuse, let alone to run.
  - at: result
    text: All that came of the call is this sentence, which lists the tools that do exist.

predictions:
  - id: invented-name
    after: call_emitted
    ask: The call is well written, and it is what you asked for. What comes of it?
    options:
      - text: The model sends the email by its own means.
        true_if: {happens: execution}
        why: It has no means. Writing the call was all that it could do.
      - text: The model gets an error, and that is all.
        true_if: {all: [{next: {kind: validation, failed: true}}, {not: {happens: execution}}]}
        why: A name does something only if the harness has code under it.
      - text: You are asked whether to allow the new tool.
        true_if: {happens: asked}
        why: Your permission would not help. There is nothing to run.
