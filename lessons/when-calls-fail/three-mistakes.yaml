title: Three mistakes
extends: precise-error
task: Book Juniper for 14 March 2027 at 3 pm. We need a projector.
limits: {turns: 6}

script:
  - call: {name: book_room, arguments: {room: Juniper, day: the fourteenth of March, hour: 3}}
  - when: {error: true, result_contains: "day: "}
    call: {name: book_room, arguments: {room: Juniper, day: "2027-03-14", hour: 3, projector: true}}
  - when: {error: true, result_contains: projector}
    call: {name: book_room, arguments: '{"room": "Juniper", "day": "2027-03-14", "ho'}
  - when: {error: true, result_matches: "not valid JSON|is a required property"}
    call: {name: book_room, arguments: {room: Juniper, day: "2027-03-14", hour: 3}}
  - when: {error: true}
    say: "I could not book it. {{result}}"
  - when: {error: false}
    say: "{{result.room}} is booked for {{result.day}} at {{result.hour}} o'clock. I had no way to ask for a projector."
  - when: {error: false}
    say: "I was told: {{result}}"

captions:
  - at: validation
    title: A date in words
    text: It is a string, as the schema asks, but not in the format of a date.
  - at: {kind: call_emitted, nth: 2}
    title: An invented field
    text: The date is fixed. But you asked for a projector, so the model makes up a place to say so.
  - at: {kind: call_emitted, nth: 3}
    title: JSON that stops midway
    text: This is what is left when a reply is cut short. It cannot even be read, let alone checked.
  - at: {kind: call_emitted, nth: 4}
    text: A fourth try. Hold it against the schema, and then against your task.
  - at: execution
    title: The wrong booking is made
    text: Hours run from 0 to 23, so this room is now yours at three in the morning.
  - at: answer
    text: It says 3 o'clock, and you will read that as the afternoon. Three loud mistakes did no harm, and the quiet one did.

predictions:
  - id: extra-field
    after: {kind: call_emitted, nth: 2}
    ask: The schema sets `additionalProperties` to false. What comes of the extra field?
    options:
      - text: The call runs, and you get a projector.
        true_if: {changes: {in: rooms, contains: projector}}
        why: Inventing a field does not invent the code for it.
      - text: The extra field is dropped, and the call passes.
        true_if: {next: {kind: validation, failed: false}}
        why: Validation never edits a call. It passes it whole or refuses it whole.
      - text: The call is rejected.
        true_if: {next: {kind: validation, failed: true}}
        why: The keyword forbids fields that are not listed, so the model learns that there is no such option.
  - id: three-in-the-morning
    after: {kind: call_emitted, nth: 4}
    ask: You asked for 3 pm. What does validation make of this call?
    options:
      - text: It passes.
        true_if: {next: {kind: validation, failed: false}}
        why: 3 is an integer from 0 to 23. The validator has never read your task.
      - text: It fails, since 3 is not what you asked for.
        true_if: {next: {kind: validation, failed: true}}
        why: A schema knows what an hour looks like, and not which one you wanted.
      - text: You are asked which you meant.
        true_if: {happens: asked}
        why: Nothing in the harness sees anything to be unsure about.

outcome: {changes: {in: rooms/bookings, contains: '"hour":3'}}
