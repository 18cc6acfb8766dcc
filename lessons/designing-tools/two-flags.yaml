title: Two flags
task: Don't leave the porch light on.
then: {task: It is still on. Use the other tool.}

tools:
  - name: switch_light
    description: Switch the porch light.
    input_schema:
      type: object
      properties: {"on": {type: boolean}, "off": {type: boolean}}
    code: |
      def run(args):
          now = http.get("house/porch").json["light"]
          for state in ["on", "off"]:
              if args.get(state) == True and now != state:
                  http.put("house/porch", json={"light": state})
          return "done"
  - name: set_light
    description: Set the porch light.
    input_schema:
      type: object
      properties: {state: {enum: ["on", "off"]}}
      required: [state]
    code: |
      def run(args):
          return http.put("house/porch", json={"light": args["state"]}).json

world:
  services:
    house:
      title: the house
      records: {porch: {light: "on"}}

script:
  - call: {name: switch_light, arguments: {"on": false}}
  - when: {error: true}
    say: "I could not switch it. {{result}}"
  - when: {result_of: switch_light, result_matches: ^done$, call_matches: '^\{"(on":\s*false|off":\s*true)\}$'}
    say: Done. The porch light is off.
  - when: {result_of: set_light}
    say: The porch light is now {{result.light}}.
  - when: {error: false}
    say: "I was told: {{result}}"
  - when: {task_matches: other tool}
    call: {name: set_light, arguments: {state: "off"}}

captions:
  - at: schema_sent
    text: Two tools for the same light, so that you can compare them. `switch_light` has the two flags.
  - at: call_emitted
    text: You said "not on", and the model wrote just that. It is a sensible reading of this schema.
  - at: execution
    text: Neither flag is true, so nothing is switched. The code returns "done" all the same.
  - at: answer
    title: A false report, in good faith
    text: The model believes the result. The light is still burning.
  - at: {kind: call_emitted, tool: set_light}
    text: With an enum there is only one way to say "off", and no way to say nothing.
  - at: {kind: result, tool: set_light}
    text: This result gives the light's state, where the other said only "done". A mistake would have shown.
  - at: {kind: answer, nth: 2}
    text: The same model, and this time the report is true. Only the tool is better.

predictions:
  - id: not-on
    after: call_emitted
    ask: "The code acts on a flag that is true. What comes of `{\"on\": false}`?"
    options:
      - text: It is rejected, since it asks for nothing.
        true_if: {next: {kind: validation, failed: true}}
        why: It fits the schema. Both flags are optional, and either may be false.
      - text: The light goes off.
        true_if: {happens: {kind: execution, tool: switch_light, effect: writes}}
        why: That is what the model means. The code is looking for `off` to be true.
      - text: It runs, and nothing changes.
        true_if: {happens: {kind: execution, tool: switch_light, effect: reads}}
        why: The schema lets through a call that the author never thought of.

outcome: {changes: house, times: 1}
