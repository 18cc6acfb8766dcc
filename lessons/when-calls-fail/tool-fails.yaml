title: The service is down
extends: precise-error

world:
  services:
    rooms: {title: the booking service, faults: down}

script:
  - call: &book {name: book_room, arguments: {room: Juniper, day: "2027-03-14", hour: 15}}
  - when: {error: true, result_contains: Do not retry}
    say: The booking service is down, so {{calls.book_room.room}} is not booked. You could ask reception to hold it, or ask me again tomorrow.
  - when: {error: true}
    call: *book
  - when: {error: false}
    say: "{{result.room}} is booked for {{result.day}} at {{result.hour}}:00."
  - when: {error: false}
    say: "I was told: {{result}}"

captions:
  - at: validation
    text: This time the call is perfect.
  - at: execution
    text: The service answers 503, which means "unavailable". The tool's code gives up, in words of its own choosing.
  - at: result
    text: It says what happened, what state things are in, and what to do next.
  - at: answer
    text: The task failed, and the run ended well. You know where you stand.

predictions:
  - id: after-a-crash
    after: execution
    ask: The call was right, and the tool's code has failed. What happens next?
    options:
      - text: The run ends, since a better call cannot help.
        true_if: {next: stop}
        why: Then nobody would tell you what had happened, or look for another way.
      - text: The failure is sent on to the model.
        true_if: {next: {kind: result, failed: true}}
        why: A failure is information, and goes back like any other result.
      - text: The harness waits and tries again.
        true_if: {next: execution}
        why: Only if its builder asked for that. Repeating a booking has risks of its own.
