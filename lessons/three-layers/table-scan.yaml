title: A table scan
task: How many orders did we have in March 2026?
then:
  - {task: "That was slow. Try the fast tool."}
  - {task: "No better. Is there a skill for this?"}
include: {files: skills/*/SKILL.md, header_only: true}

tools:
  - name: query
    description: Run SQL on the table orders(id, placed, euros).
    input_schema: &sql {type: object, properties: {sql: {type: string}}, required: [sql]}
    code: &run |
      def run(args):
          return sql(args["sql"])
  - name: fast_query
    description: Run SQL on the same table, on our fastest server.
    input_schema: *sql
    code: *run
  - name: read_file
    description: Read a file, such as a skill.
    input_schema: {type: object, properties: {path: {type: string}}, required: [path]}
    code: |
      def run(args):
          return files.read(args["path"])

world:
  files:
    skills/orders-db/SKILL.md: |
      ---
      name: orders-db
      description: House rules for the orders table.
      ---
      The column "placed" has an index. A function around it, such as strftime, defeats that. Compare it with a range of dates.
  sql: |
    CREATE TABLE orders (id INTEGER PRIMARY KEY, placed TEXT, euros INTEGER);
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20000)
    INSERT INTO orders SELECT i, date('2024-01-01', '+' || (i / 20) || ' days'), 10 + i % 90 FROM n;
    CREATE INDEX by_day ON orders (placed);

script:
  - call: {name: query, arguments: &slow {sql: "SELECT count(*) AS n FROM orders WHERE strftime('%Y-%m', placed) = '2026-03'"}}
  - when: {error: true}
    say: "That failed. {{result}}"
  - when: {result_of: read_file, result_contains: Compare it with a range}
    call: {name: query, arguments: {sql: "SELECT count(*) AS n FROM orders WHERE placed BETWEEN '2026-03-01' AND '2026-03-31'"}}
  - when: {result_of: read_file}
    say: "The skill says only this: {{result}}"
  - when: {error: false}
    say: There were {{result.0.n}} orders.
  - when: {error: false}
    say: "I was told: {{result}}"
  - when: {task_matches: fast tool}
    call: {name: fast_query, arguments: *slow}
  - when: {task_matches: skill, request_matches: 'path="(?P<path>skills/[^"]+)"'}
    call: {name: read_file, arguments: {path: "{{match.path}}"}}

captions:
  - at: loaded
    text: The harness puts the header of each skill into the system prompt. The body stays on the disk.
  - at: call_emitted
    text: This is correct SQL. It works out each order's month, and keeps those of March.
  - at: execution
    title: "SCAN: every row is read"
    text: The dates are indexed, but SQLite cannot look a computed month up in that index. It goes through all of it.
  - at: {kind: execution, tool: fast_query}
    title: Another tool, the same SCAN
    text: The query is the trouble, and the model wrote the same one.
  - at: {kind: result, tool: read_file}
    title: The skill's body is fetched
    text: It is only text, and arrives as any result does. It adds no ability at all.
  - at: {kind: execution, tool: query, nth: 2}
    title: "SEARCH: only March is read"
    text: The first tool again, with a better query. The count is the same, for a small part of the work.
  - at: {kind: answer, nth: 2}
    text: The same number, for the same work. More reach did not help, so you try the other remedy.
  - at: {kind: call_emitted, tool: query, nth: 2}
    title: A better query
    text: The model follows the advice. It compares the bare column with two dates, and works nothing out from it.

predictions:
  - id: skill-so-far
    after: task
    ask: A skill is installed. How much of it will be in the first request?
    options:
      - text: All of it, so that the model can follow it.
        true_if: {crosses: defeats that, at_least: 7}
        why: With fifty skills that would swamp the context. The body waits until it is asked for.
      - text: None. A skill is code that the harness runs.
        true_if: {not: {crosses: House rules for the orders table}}
        why: A skill is mostly guidance, and the model must know that it is there.
      - text: Its name, and one line on what it is for.
        true_if: {all: [{crosses: House rules for the orders table, times: 7}, {crosses: defeats that, at_most: 2}]}
        why: That is enough for the model to know when to read the rest.

outcome: {happens: {kind: answer, contains: "620"}, times: 3}
