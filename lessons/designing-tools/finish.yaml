title: Finish
task: Check whether last night's backup worked.

tools:
  - name: read_log
    description: Read the backup's log.
    code: |
      def run(args):
          return files.read("backup.log")
  - name: finish
    description: End the job. Call this once you know the outcome.
    input_schema:
      type: object
      properties:
        outcome: {enum: [all_well, needs_a_person, gave_up]}
        note: {type: string}
      required: [outcome, note]
    ends_run: true

world:
  files:
    backup.log: 02:14 FAILED, disk full after 412 of 530 files

script:
  - call: {name: read_log}
  - when: {result_of: read_log, error: true}
    call: {name: finish, arguments: {outcome: gave_up, note: "{{result}}"}}
  - when: {result_of: read_log, result_matches: fail}
    call: {name: finish, arguments: {outcome: failed, note: "{{result}}"}}
  - when: {result_of: finish, error: true, result_contains: needs_a_person}
    call: {name: finish, arguments: {outcome: needs_a_person, note: "{{results.read_log}}"}}
  - when: {result_of: read_log, result_matches: '^[\d: ]*(ok|succeeded)\b'}
    call: {name: finish, arguments: {outcome: all_well, note: "{{result}}"}}
  - when: {result_of: read_log}
    call: {name: finish, arguments: {outcome: needs_a_person, note: "{{result}}"}}
  - when: {result_of: finish, error: true}
    say: "I could not close the job. {{result}}"

captions:
  - at: task
    text: Nobody reads this run. A nightly script starts it, and must know whether to wake someone.
  - at: schema_sent
    text: The second tool is `finish`. The model is told to call it once it knows how the backup went.
  - at: {kind: call_emitted, tool: finish}
    title: The model calls finish
    text: The backup failed, and the model says so. The schema lists `all_well`, `needs_a_person` and `gave_up`.
  - at: {kind: validation, failed: true}
    text: The nightly script has no branch for "failed", and would have woken nobody. The enum catches that.
  - at: {kind: call_emitted, tool: finish, nth: 2}
    text: The error listed the three outcomes, and the model picks the one that fits.
  - at: finished
    text: The harness knows the name, and leaves the loop. The script reads `outcome`, and pages whoever is on call.

predictions:
  - id: finish-does-what
    after: {kind: call_emitted, tool: finish}
    ask: The model has declared that it is done. Does the run end here?
    options:
      - text: No. The model is asked once more.
        true_if: {happens: schema_sent, times: 3}
        why: Even a signal is validated, and "failed" is not one of its outcomes.
      - text: Yes. The name `finish` is all that it takes.
        true_if: {happens: schema_sent, times: 2}
        why: A call that fails its check does nothing, whatever it is named.
      - text: Yes, once the tool's code has run.
        true_if: {happens: {kind: execution, tool: finish}}
        why: There is no code. A valid call is itself the signal to the harness.

outcome: [{happens: finished}, {happens: {kind: call_emitted, contains: needs_a_person}}]
