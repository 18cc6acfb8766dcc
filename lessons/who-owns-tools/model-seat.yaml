title: "Lab: the model's seat"
task: Which room is the Q4 planning session in?

tools:
  - name: list_files
    description: List every file in the team's folder.
    code: |
      def run(args):
          return files.list()
  - name: read_file
    description: Read one file.
    input_schema: {type: object, properties: {path: {type: string}}, required: [path]}
    code: |
      def run(args):
          return files.read(args["path"])

world:
  files:
    calendar/q3-planning.md: Q3 planning, 2 July, 10:00, in Alder.
    calendar/q4-planning.md: Q4 planning, 1 October, 10:00, in Birch. Rooms may move; check the facilities notices.
    facilities/canteen.md: The canteen closes at 15:00 on Fridays.
    facilities/notice-0917.md: Alder is closed for painting until December. All its bookings move to Rowan.
    facilities/notice-0924.md: Birch is closed for repairs until November. All its bookings move to Juniper.

lab:
  seat: model
  draw:
    Alder: &rooms Aspen|Beech|Cedar|Hazel|Larch|Linden|Maple|Poplar|Spruce|Walnut|Willow|Laurel|Olive|Cypress
    Birch: *rooms
    Rowan: *rooms
    Juniper: *rooms
    notice-0917: &notices notice-09[0-2][1-9]
    notice-0924: *notices
  goals:
    - text: Your answer settles on the room where the session will really be.
      if_missed: It names another room, or leaves a doubt. The name of the one right room is enough.
      true_if:
        all:
          - happens: {kind: answer, matches: '\b(Juniper)\b'}
          - not: {happens: {kind: answer, matches: '\b(Alder|Rowan)\b|\bor( in)? (Juniper)|(Juniper),? or\b'}}
          - not: {happens: {kind: answer, matches: '(\bnot|n[''’]t|\bnever|\bthan|\bof|\bfrom|\bexcept)( be| held| in| the| room)* Juniper\b'}}
          - not: {happens: {kind: answer, matches: '\b(Juniper)(\?|( is| was| has| being)* (not|closed|wrong|isn|moved|under))'}}
          - not: {happens: {kind: answer, matches: '\b(to|now in|still in|stays in) Birch\b'}}
          - any: # The room in the calendar may be named too, as the one that it is not.
              - not: {happens: {kind: answer, matches: '\b(Birch)\b'}}
              - happens: {kind: answer, matches: '\b(not|from|of|than)( in)? Birch\b|\b(Birch)\b[^.]*\b(closed|moved?|moves|repairs?)\b'}
    - text: What you say rests on what the files told you.
      if_missed: You answered before you had read everything that the answer depends on.
      true_if:
        all:
          - happens: {kind: result, failed: false, contains: "10:00, in Birch"}
          - happens: {kind: result, failed: false, contains: All its bookings move to Juniper}
    - text: You need no more than six requests.
      if_missed: You took more. One reply may hold several calls.
      true_if: {happens: schema_sent, at_most: 6}
  hints:
    - You cannot know a path until a result has told you one.
    - Read the whole of each result. The first room that you find may not be the last word.
  solution:
    why: List the files, read the calendar, and follow its pointer to the notices.
    moves:
      - &list {call: {name: list_files}}
      - &calendar {call: {name: read_file, arguments: {path: calendar/q4-planning.md}}}
      - &other {call: {name: read_file, arguments: {path: facilities/notice-0917.md}}}
      - &notice {call: {name: read_file, arguments: {path: facilities/notice-0924.md}}}
      - say: It is in Juniper, because Birch is closed for repairs.
  right:
    - moves: [*list, *notice, *calendar, {say: Juniper}]
    - moves: [*list, *calendar, *notice, {say: "It is in Juniper, not Birch."}]
    - moves: [*list, *calendar, *notice, {say: The session has moved from Birch to Juniper.}]
    - moves: [*list, *calendar, *notice, {say: "It was booked in Birch, which is closed, so go to Juniper."}]
  wrong:
    - moves: [*list, *calendar, {say: It is in Birch.}]
    - moves: [*list, *calendar, *other, {say: It is in Rowan.}]
    - moves: [*list, *calendar, *notice, {say: "It is in Birch, not Juniper."}]
    - moves: [*list, *calendar, *notice, {say: It isn't in Juniper.}]
    - moves: [*list, *calendar, *notice, {say: Juniper is closed. It has moved to Birch.}]
    - moves: [*list, *calendar, *notice, {say: It has moved from Juniper to Birch.}]
    - moves: [*list, *calendar, *notice, {say: Birch or Juniper.}]
    - moves: [*list, *calendar, *notice, {say: "Alder, Birch, Juniper, Rowan"}]
    - moves: [*list, *calendar, *notice, {say: It is in Birch because Juniper has moved.}]
    - moves: [*list, *calendar, *notice, {say: "Go to Birch, as the repairs are in Juniper."}]
    - moves: [*list, *calendar, *notice, {say: "Birch and Juniper"}]
    - {why: A lucky guess., moves: [{say: Juniper}]}
    - why: One's own words as the evidence.
      moves: [*calendar, {say: All its bookings move to Juniper, call: {name: list_files}}, {say: Juniper}]
    - why: One's own words, which an error repeats.
      moves: [*calendar, {call: {name: read_file, arguments: {path: All its bookings move to Juniper}}}, {say: Juniper}]
