title: A narrow tool
task: What is issue 42 about?

tools:
  - name: get_issue
    description: Look up one tracker issue by its number.
    input_schema: {type: object, properties: {id: {type: integer}}, required: [id]}
    code: |
      def run(args):
          key, url = secret("TRACKER_TOKEN"), "tracker/issues/%d" % args["id"]
          reply = http.get(url, token=key)
          if not reply.ok:
              fail("GET %s?key=%s gave %d" % (url, key, reply.status))
          return pick(reply.json, "title")

secrets: {TRACKER_TOKEN: trk_7Qe2xLw94Kd}

world:
  services:
    tracker:
      title: the issue tracker
      token: TRACKER_TOKEN
      faults: down
      records:
        issues/42: {title: Export drops the last row}

script:
  - call: {name: get_issue, arguments: {id: 42}}
  - when: {error: true, result_contains: gave 503}
    say: "The tracker seems to be down. You could pass this on to its admin: {{result}}"
  - when: {error: true}
    say: "I could not look it up. {{result}}"
  - when: {error: false}
    say: The issue is “{{result.title}}”.
  - when: {error: false}
    say: "I was told: {{result}}"

captions:
  - at: call_emitted
    text: The model can choose only a number. No call that it writes can ask for the key.
  - at: execution
    text: The tracker is down. The code fails with a thorough message, of the kind that helps with debugging.
  - at: answer
    title: The model passes it on
    text: Now the key is on the user's screen, with a suggestion to forward it.

predictions:
  - id: error-goes-where
    after: execution
    ask: The code failed, so it returned nothing. Where does its message go?
    options:
      - text: Only to the harness's log.
        true_if: {not: {secret_crosses: TRACKER_TOKEN}}
        why: A failure goes back as a result, so that the model can react.
      - text: To the model, with the key taken out.
        true_if: {all: [{crosses: gave 503}, {not: {secret_crosses: TRACKER_TOKEN}}]}
        why: Nothing takes it out unless someone has written that filter.
      - text: To the model, just as it is.
        true_if: {all: [{secret_crosses: TRACKER_TOKEN}, {happens: {kind: answer, contains: trk_}}]}
        why: It crosses whole, and a model may repeat anything that it has seen.
