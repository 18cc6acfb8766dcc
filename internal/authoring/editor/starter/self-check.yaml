# yaml-language-server: $schema=.schemas/self-check.json
- id: who-runs
  scenario: works
  ask: Who looked the room up?
  options:
    - text: The model, by calling the tool
      why: A call is only text.
      see: call_emitted
    - text: The harness
      right: true
      why: It has the code.
      see: execution
