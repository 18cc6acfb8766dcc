title: The loop
task: What is 1234 + 4321?

tools:
  - name: add
    description: Add two integers.
    input_schema:
      type: object
      properties: {a: {type: integer}, b: {type: integer}}
      required: [a, b]
    code: |
      def run(args):
          return args["a"] + args["b"]

script:
  - call: {name: add, arguments: {a: 1234, b: 4321}}
  - when: {error: true}
    say: "I could not add them. I was told: {{result}}"
  - when: {result_matches: '^-?[\d.]+$'}
    say: It comes to {{result}}.
  - when: {error: false}
    say: "I was told: {{result}}"

captions:
  - at: task
    text: This is your `messages`, a list with one entry.
  - at: schema_sent
    title: Your one request
    text: The SDK turns `tools` and `messages` into JSON and sends them. That is all that `create` does.
  - at: call_emitted
    title: Your program got this far
    text: The reply has no text, hence the `None`. It has a call, with an id, a name, and arguments that are still a string.
  - at: execution
    text: In your program this will be `add(**arguments)`, an ordinary call of an ordinary function.
  - at: result
    text: The number becomes text, and joins the list under the id of the call that asked for it.
  - at: {kind: schema_sent, nth: 2}
    title: The same line of code, with a longer list
    text: "Three entries now: the question, the model's own reply, and the result. Your program must add the last two."
  - at: answer
    text: A reply without a call is the answer, and the signal to leave the loop.

predictions:
  - id: second-request
    after: result
    ask: You are about to call `create` again. What must this request hold?
    many: true
    options:
      - text: The question
        true_if: {crosses: What is 1234 + 4321, times: 2}
        why: The model has kept nothing of the first request.
      - text: The model's own call
        true_if: {crosses: '"a":1234'}
        why: A result must follow the call that it answers. The model does not remember having made it.
      - text: The line `a + b`, to show how the sum was made
        true_if: {crosses: 'args["a"] + args["b"]'}
        why: Code never crosses. The model takes the result on trust.
      - text: The tool list
        true_if: {crosses: Add two integers, times: 2}
        why: It goes with every request, or the model has no tools for that turn.

outcome: {happens: {kind: answer, contains: It comes to 5555.}}
