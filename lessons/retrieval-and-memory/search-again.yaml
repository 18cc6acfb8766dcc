title: A handbook search
task: Can I get money back for my train to the office?
then: Thanks!

tools:
  - name: search_handbook
    description: Search the staff handbook by keywords. Gives the best page.
    input_schema: {type: object, properties: {query: {type: string}}, required: [query]}
    code: |
      def run(args):
          pages = search(args["query"], limit=1)
          return pages[0]["text"] if pages else "Nothing found."

world:
  files:
    handbook/parking.md: Office parking is at the back. For other ways of getting in, see the commuting allowance.
    handbook/commuting.md: "Commuting allowance: half the cost of a rail or bus season ticket is reimbursed."
    handbook/leave.md: Annual leave is 26 days, and five may be carried over.
    handbook/laptops.md: Laptops are replaced every four years.
    handbook/visitors.md: Visitors sign in at reception.

script:
  - call: {name: search_handbook, arguments: {query: money back train office}}
  - when: {result_contains: season ticket is reimbursed}
    say: Yes. The handbook says “{{result}}”
  - when: {turn: 2, result_matches: 'parking.*see the (?P<topic>[\w ]+)'}
    say: That page is about parking, but it gives me the handbook's own word for this.
    call: {name: search_handbook, arguments: {query: "{{match.topic}} reimbursed"}}
  - when: {result_matches: ^Nothing found}
    say: I could not find that in the handbook.
  - when: {error: true}
    say: "I could not search the handbook. {{result}}"
  - when: {error: false}
    say: All that I found is “{{result}}”
  - when: {task_matches: thanks}
    say: You're welcome.

captions:
  - at: call_emitted
    title: Whether to search, and for what
    text: The model cannot know your company's rules, so it searches. It has only your words to go on.
  - at: execution
    text: A real keyword search, and a poor match. The right page has none of these words in it.
  - at: said
    title: Will this result do?
    text: A search returns its best page, however bad that is. Someone has to judge it.
  - at: {kind: answer, nth: 2}
    title: No search this time
    text: There is nothing to look up in "Thanks!", so the model makes no call.
  - at: {kind: call_emitted, nth: 2}
    title: A better query
    text: The poor result was still useful. The new query is in the handbook's words, and not in yours.

predictions:
  - id: poor-match
    after: execution
    ask: The best match is about parking. What does the harness do with it?
    options:
      - text: It marks the result as an error, since it is off the point.
        true_if: {next: {kind: result, failed: true}}
        why: The search worked. Nothing in the harness knows what the point is.
      - text: It searches again with other words.
        true_if: {next: execution}
        why: It has no other words. Only the model can think of some.
      - text: It passes it on as a success, like any other.
        true_if: {next: {kind: result, failed: false}}
        why: Judging the page is left to the model.

outcome: [{happens: execution, times: 2}, {happens: {kind: answer, contains: season ticket}}]
