title: Parallel calls
extends: umbrella
system: ""
task: Which is warmer on Saturday, Bergen or Lisbon?

script:
  - call:
      - {name: get_forecast, arguments: {city: Bergen}}
      - {name: get_forecast, arguments: {city: Lisbon}}
  - when: {error: true}
    say: "I could not get both forecasts. I was told: {{results.0}} and {{results.1}}"
  - when: {error: false}
    say: "{{calls.0.city}} will have {{results.0.celsius}} °C, and {{calls.1.city}} {{results.1.celsius}} °C."
  - when: {error: false}
    say: "I was told: {{results.0}} and {{results.1}}"

captions:
  - at: {kind: call_emitted, nth: 2}
    title: A second call in the same reply
    text: Both calls crossed together. They name the same tool, so each has an id of its own.
  - at: result
    text: The first result is filed under the first call's id. It does not say which city it is about.
  - at: {kind: schema_sent, nth: 2}
    text: Both results cross in one request. Each carries its call's id, which ties 9 °C to Bergen.
  - at: call_emitted
    text: It asks about Bergen, and does not stop there. The reply holds a second call.

predictions:
  - id: after-first-result
    after: result
    ask: One of the two calls has its result. What comes next?
    options:
      - text: That result goes to the model at once.
        true_if: {next: schema_sent}
        why: The next request must answer every call of the reply, so it waits.
      - text: The second call goes through its own checks.
        true_if: {next: validation}
        why: Each call goes through the gates by itself. The model hears back when all are done.
      - text: The second call runs, since the tool has been cleared.
        true_if: {next: execution}
        why: The gates judge calls, not tools. The second may have other arguments.

outcome: {happens: schema_sent, times: 2}
