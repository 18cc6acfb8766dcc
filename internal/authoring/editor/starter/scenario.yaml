# yaml-language-server: $schema=.schemas/scenario.json
title: It works
task: Is room 12 free?

tools:
  - name: room_status
    description: Tell whether a room is booked right now.
    input_schema:
      type: object
      properties:
        room: {type: integer}
      required: [room]
    returns: {free: true}

script:
  - call: {name: room_status, arguments: {room: 12}}
  - say: "I asked, and was told: {{result}}"

captions:
  - at: call_emitted
    text: The model writes a call, and stops.
