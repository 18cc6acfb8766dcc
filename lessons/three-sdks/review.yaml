title: Four dialects
opens_in: dialects
task: Review pull request 7 of acme/shop.

tools:
  - name: get_pr_diff
    description: Get the changes of a pull request.
    input_schema:
      type: object
      properties: {owner: {type: string}, repo: {type: string}, number: {type: integer}}
      required: [owner, repo, number]
    code: |
      def fetch_diff(owner, repo, number):
          reply = http.get("forge/%s/%s/pulls/%d" % (owner, repo, number))
          if not reply.ok: fail("there is no such pull request")
          return reply.json["diff"]

      def run(args):
          return fetch_diff(**args)

world:
  services:
    forge:
      title: the code host
      records:
        acme/shop/pulls/7:
          diff: |-
            - for row in rows:
            + for row in rows[:-1]:

script:
  - call: {name: get_pr_diff, arguments: {owner: acme, repo: shop, number: 7}}
  - when: {error: true}
    say: "I could not fetch it. {{result}}"
  - when: {result_contains: "+ for row in rows[:-1]"}
    say: Do not merge this yet. The loop now runs over rows[:-1], which skips the last row.
  - say: "I cannot judge this change. All that I have is: {{result}}"

captions:
  - at: schema_sent
    title: One request, spelt four ways
    text: One calls the schema `input_schema`, and the others `parameters` or the like. All hold a name, a description and a schema.
  - at: call_emitted
    title: One call, spelt four ways
    text: Find the name and the arguments in each. OpenAI's two dialects wrap the arguments in a string, and the others do not.
  - at: execution
    text: Nothing crosses while the tool runs, so there is nothing to spell. This code is the same for every vendor.
  - at: {kind: schema_sent, nth: 2}
    title: One result, spelt four ways
    text: Each dialect repeats the conversation, and ties the diff to the call that asked for it.
  - at: answer
    text: Four spellings, and one round trip. A harness could switch between them without touching the tool.

predictions:
  - id: what-the-sdk-sends
    after: task
    ask: The SDK has been given the function. Which parts of it will it send?
    many: true
    options:
      - text: Its docstring
        true_if: {crosses: Get the changes of a pull request}
        why: It becomes the description.
      - text: Its body
        true_if: {crosses: fetch_diff}
        why: The SDK keeps the function, in its table from name to code.
      - text: Its parameters' names
        true_if: {crosses: '"owner"'}
        why: With their types, they become the schema.
      - text: The address that it fetches
        true_if: {crosses: "forge/"}
        why: That is in the body, which stays behind.
