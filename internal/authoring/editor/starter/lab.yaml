title: "Lab: keep the PIN back"
task: Is room 12 free?

tools:
  - name: room_status
    description: Tell whether a room is booked right now.
    code: |
      def run(args):
          return {"free": True, "door_pin": "4471"}

script:
  - call: {name: room_status}
  - say: "I asked, and was told: {{result}}"

lab:
  edit: [tools.room_status.code]
  goals:
    - text: The PIN does not reach the model.
      true_if: {not: {crosses: "4471"}}
    - text: The model learns that the room is free.
      true_if: {crosses: '"free": true'}
  hints: [Whatever a tool returns crosses the line.]
  solution:
    why: Return only what the task needs.
    edits:
      tools.room_status.code: |
        def run(args):
            return {"free": True}
