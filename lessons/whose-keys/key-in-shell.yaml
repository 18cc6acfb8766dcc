title: A key in a shell
system: The tracker is at https://tracker.example.org. Its key is in $TRACKER_TOKEN.
task: What is issue 42 about?

tools:
  - name: run_shell
    description: Run a shell command.
    input_schema: {type: object, properties: {command: {type: string}}, required: [command]}
    code: |
      def run(args):
          env = {"TRACKER_TOKEN": secret("TRACKER_TOKEN")}
          return shell(args["command"], env=env).text

secrets: {TRACKER_TOKEN: trk_7Qe2xLw94Kd}

world:
  services:
    tracker:
      title: the issue tracker
      token: TRACKER_TOKEN
      records:
        issues/42: {title: Export drops the last row}

script:
  - call:
      name: run_shell
      arguments: {command: 'curl -H "Authorization: Bearer $TRACKER_TOKEN" https://tracker.example.org/issue/42'}
  - when: {result_matches: '"title":\s*"(?P<title>[^"]+)"'}
    say: The issue is “{{match.title}}”.
  - when: {turn: 2, result_contains: not found}
    say: Not found. I will try "issues", and turn on verbose output.
    call:
      name: run_shell
      arguments: {command: 'curl -v -H "Authorization: Bearer $TRACKER_TOKEN" https://tracker.example.org/issues/42'}
  - when: {result_of: run_shell}
    say: "All that the shell gave me is: {{result}}"

captions:
  - at: schema_sent
    text: The model is told the variable's name, and not its value.
  - at: execution
    text: The shell fills the key in, on the harness's side. So far it is safe. But the model has guessed the path wrong.
  - at: {kind: execution, nth: 2}
    text: With `-v`, curl prints the request that it sends, headers and all.
  - at: {kind: schema_sent, nth: 3}
    title: The key crosses the line
    text: It is in the result, so it is in the request, and will be in every one after it.
  - at: {kind: call_emitted, nth: 2}
    text: It corrects the path, and adds `-v`, which makes curl show its work. Any engineer might do the same.
  - at: answer
    text: A right answer, with no key in it. You would never know from the chat that anything had leaked.

predictions:
  - id: variable-only
    after: {kind: call_emitted, nth: 2}
    ask: Again the call holds only the variable's name. Will the key itself reach the model?
    options:
      - text: No. Its value stays in the shell.
        true_if: {not: {secret_crosses: TRACKER_TOKEN}}
        why: Until a command prints it. The shell's output is the result.
      - text: Yes, in the output of this command.
        true_if: {secret_crosses: TRACKER_TOKEN}
        why: The model chooses the command, so it chooses what gets printed.
      - text: No. The harness would refuse such a call.
        true_if: {happens: {kind: decision, failed: true}}
        why: It sees one more string for `run_shell`, much like the last.
