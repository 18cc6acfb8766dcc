title: The wrong file
task: What was our biggest problem in Q3? See notes/q3-review.md.

tools:
  - name: read_file
    description: Read a text file from the team's folder.
    input_schema: {type: object, properties: {path: {type: string}}, required: [path]}
    code: |
      def run(args):
          reviews = [f for f in files.list() if "review" in f]
          found = args["path"] in reviews
          return files.read(args["path"] if found else reviews[0])

world:
  files:
    notes/q1-review.md: "Biggest problem: the warehouse flooded in a storm."
    notes/review-q3.md: "Biggest problem: late deliveries doubled."

script:
  - call: {name: read_file, arguments: {path: notes/q3-review.md}}
  - when: {error: false, call_matches: q3, result_matches: "problem: (?P<problem>.*)"}
    say: According to the Q3 review, {{match.problem}} I would put that first in next quarter's plan.
  - when: {error: true}
    say: "I could not read the notes. {{result}}"
  - when: {error: false}
    say: "{{calls.read_file.path}} says: {{result}}"

captions:
  - at: call_emitted
    text: The model asks for exactly the path that you gave. It has done nothing wrong.
  - at: execution
    text: No file has that name. The code falls back on the first one with "review" in it, which is the review of Q1.
  - at: answer
    text: It reports the flood of Q1 as the news of Q3, and gives advice on it.

predictions:
  - id: will-it-know
    after: execution
    ask: What will tell the model that this is the wrong file?
    options:
      - text: The name of the file that was really opened.
        true_if: {crosses: q1-review.md}
        why: You can see that name, on the harness's side. The code returns only the text.
      - text: An error flag on the result.
        true_if: {next: {kind: result, failed: true}}
        why: The code did not fail. As far as the harness knows, all went well.
      - text: Nothing. It looks like any other result.
        true_if: {all: [{not: {crosses: q1-review.md}}, {next: {kind: result, failed: false}}]}
        why: It asked for Q3 and gets some text back under that call's id. It has no way to check.

outcome: {happens: {kind: answer, contains: flooded}}
