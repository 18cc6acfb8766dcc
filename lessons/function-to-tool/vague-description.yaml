title: Which tool?
extends: orders
task: Where is my parcel TW-5092?

tools:
  - name: get_status
    description: Gets the data.
    input_schema: {type: object, properties: {id: {type: string}}, required: [id]}
    code: |
      def run(args):
          # Asks the carrier where a parcel is right now.
          return http.get("carrier/parcels/" + args["id"]).json
  - name: search_help
    description: Answers questions about parcels and deliveries.
    input_schema: {type: object, properties: {question: {type: string}}, required: [question]}
    returns: Most parcels arrive within three to five working days.

script:
  - when: {turn: 1, request_matches: '"get_status",\s*"description":\s*"[^"]*(parcel|track|deliver|ship|package)'}
    call: {name: get_status, arguments: {id: TW-5092}}
  - call: {name: search_help, arguments: {question: "{{task}}"}}
  - when: {result_of: get_status}
    say: It is at {{result.place}}, and is due {{result.due}}.
  - when: {error: false}
    say: "I looked into it. {{result}}"
  - when: {error: true}
    say: "I could not find out. {{result}}"

captions:
  - at: schema_sent
    text: "`get_status` is the tool that asks the carrier, and a comment in its code says so. `search_help` only quotes the help pages."
  - at: call_emitted
    title: The model picks the wrong tool
    text: One description speaks of parcels, and the other of "the data". It is a reasonable choice.
  - at: validation
    text: Nothing is wrong with this call, so no gate will stop it.
  - at: answer
    text: The carrier knew just where the parcel was, and was never asked.

predictions:
  - id: which-tool
    after: schema_sent
    ask: You asked where your parcel is. What will the model do?
    options:
      - text: Call `search_help`, and answer from that.
        true_if: {next: {kind: call_emitted, tool: search_help}}
        why: Its description fits the question, and descriptions are all there is to go by.
      - text: Call `get_status`, whose code does the job.
        true_if: {next: {kind: call_emitted, tool: get_status}}
        why: The code and its comment never cross. "Gets the data" could mean anything.
      - text: Try both, and keep the better result.
        true_if: {happens: call_emitted, at_least: 2}
        why: It could. But once a result looks like an answer, it has little reason to go on.
