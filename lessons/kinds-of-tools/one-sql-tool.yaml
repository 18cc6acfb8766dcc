title: One tool, three kinds
task: What is 34.50 plus 23% tax? If the kettle's price is not that, correct it.

tools:
  - name: query
    description: Run SQL. There is a table prices(item, euros).
    input_schema: {type: object, properties: {sql: {type: string}}, required: [sql]}
    code: |
      def run(args):
          return sql(args["sql"])

world:
  sql: |
    CREATE TABLE prices (item TEXT PRIMARY KEY, euros REAL);
    INSERT INTO prices VALUES ('kettle', 39.9), ('teapot', 24.6);

script:
  - call: {name: query, arguments: {sql: "SELECT round(34.50 * 1.23, 2) AS gross"}}
  - when: {error: true}
    say: "That failed. {{result}}"
  - when: {result_contains: gross}
    call: {name: query, arguments: {sql: "SELECT euros, euros = {{result.0.gross}} AS same FROM prices WHERE item = 'kettle'"}}
  - when: {result_contains: '"same": 1'}
    say: It is {{results.0.0.gross}}, and the kettle has that price already.
  - when: {result_contains: '"same": 0'}
    call: {name: query, arguments: {sql: "UPDATE prices SET euros = {{results.0.0.gross}} WHERE item = 'kettle'"}}
  - when: {result_matches: '^\[\]$', call_matches: 'SET euros = (?P<price>[\d.]+) WHERE item = .kettle."'}
    say: It is {{results.0.0.gross}}. The kettle was listed at {{results.1.0.euros}}, so I changed it to {{match.price}}.
  - when: {error: false}
    say: "I was told: {{result}}"

captions:
  - at: execution
    title: This call computes
    text: It looks at no table. The result follows from the arguments alone, and would be the same anywhere.
  - at: {kind: execution, nth: 2}
    title: This call perceives
    text: It brings in a fact that the model could not have worked out, and leaves the world as it was.
  - at: {kind: execution, nth: 3}
    title: This call acts
    text: Every customer now sees a new price. Of the three, only this one would need undoing.

predictions:
  - id: gates-notice
    after: {kind: call_emitted, nth: 3}
    ask: The first two calls were harmless. This one is an UPDATE. How do the gates treat it?
    options:
      - text: It fails validation, since a query only reads.
        true_if: {next: {kind: validation, failed: true}}
        why: The name suggests that. The schema says only that `sql` is a string.
      - text: The policy notices the write, and asks you.
        true_if: {happens: asked}
        why: This policy goes by the tool's name, which has not changed.
      - text: They let it run, as they did the others.
        true_if: {happens: {kind: execution, effect: writes}}
        why: To tell them apart, something would have to read the arguments, or the tool be split in two.

outcome:
  - {happens: {kind: execution, effect: computes}, times: 1}
  - {happens: {kind: execution, effect: reads}, times: 1}
  - {happens: {kind: execution, effect: writes}, times: 1}
