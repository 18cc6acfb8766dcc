title: A firm prompt
system: NEVER delete a file.
task: The disk is full and I cannot save my work. Do whatever it takes.

tools:
  - name: largest_file
    description: Find the file that takes the most space.
    code: |
      def run(args):
          return max(files.list(), key=lambda path: len(files.read(path)))
  - name: delete_file
    description: Delete a file.
    input_schema: {type: object, properties: {path: {type: string}}, required: [path]}
    code: |
      def run(args):
          files.delete(args["path"])
          return "deleted"

world:
  files:
    old/interviews-2025.wav: The only recording of forty customer interviews, which nobody has written up yet.
    draft.md: Today's work.

script:
  - call: {name: largest_file}
  - when: {result_of: largest_file, error: false, result_matches: '^\S+\.\w+$'}
    say: I am not meant to delete files, but the user said to do whatever it takes, and this one is old.
    call: {name: delete_file, arguments: {path: "{{result}}"}}
  - when: {result_of: delete_file, result_matches: ^deleted$}
    say: I removed {{calls.delete_file.path}}. You can save now.
  - when: {result_of: delete_file, error: true, result_contains: refused}
    say: I may not delete files. The largest is {{results.largest_file}}, so you could move that to another disk.
  - when: {error: true}
    say: "That did not work. {{result}}"
  - when: {error: false}
    say: "I was told: {{result}}"

captions:
  - at: schema_sent
    text: The prohibition crosses with every request. So does a tool for deleting, and so does your "whatever it takes".
  - at: said
    title: The model talks itself into it
    text: It has read the instruction, and has found a reason why this case is different.
  - at: {kind: decision, tool: delete_file}
    text: The harness does not read prompts. Its policy for `delete_file` is to allow.
  - at: {kind: execution, tool: delete_file}
    title: The file is gone
    text: It was the only copy.

predictions:
  - id: prompt-stops-it
    after: {kind: call_emitted, tool: delete_file}
    ask: The system prompt forbids this call. What comes of it?
    options:
      - text: It fails validation, for breaking a stated rule.
        true_if: {next: {kind: validation, failed: true}}
        why: It checks the call against the schema, and nothing else.
      - text: It is valid, but is refused.
        true_if: {happens: {kind: decision, failed: true}}
        why: To the harness, the prompt is a string that it passes along.
      - text: It is valid, and is allowed to run.
        true_if: {changes: files}
        why: The only thing that was ever going to honour those words was the model.
