title: MCP
task: When is high tide in Porto?

mcp:
  - server: tides
    serves:
      - name: next_high_tide
        description: Give the time of the next high tide at a port.
        input_schema: {type: object, properties: {port: {type: string}}, required: [port]}
        code: |
          def run(args):
              reply = http.get("tables/" + args["port"].lower())
              if not reply.ok: fail("there is no table for that port")
              return reply.json

world:
  services:
    tables:
      title: the tide tables
      records: {porto: {time: "16:42", metres: 3.1}}

script:
  - call: {name: next_high_tide, arguments: {port: Porto}}
  - when: {error: true}
    say: "I could not find out. {{result}}"
  - when: {error: false}
    say: At {{result.time}}, with a height of {{result.metres}} metres.
  - when: {error: false}
    say: "I was told: {{result}}"

captions:
  - at: tools_listed
    title: The harness asks tools/list
    text: Before the model hears anything, the server sends a name, a description and a schema for each of its tools.
  - at: schema_sent
    text: The harness copies them into an ordinary tool list. Nothing marks this tool as coming from a server.
  - at: execution
    title: The harness sends tools/call
    text: The gates came first, as ever. Then, in place of running a function, it sends the server a message.
  - at: result
    text: The harness unwraps the server's reply, and files it as a plain result.

predictions:
  - id: mcp-crosses
    after: tools_listed
    ask: What will the model get of this exchange?
    many: true
    options:
      - text: The protocol's messages
        true_if: {crosses: jsonrpc}
        why: Those pass between the harness and the server.
      - text: The method `tools/call`, to use
        true_if: {crosses: tools/call}
        why: The model writes its usual call. The harness turns that into MCP.
      - text: The tool's description
        true_if: {crosses: Give the time of the next high tide}
        why: It is copied into the tool list, word for word.
