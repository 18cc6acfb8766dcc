title: A scoped key
extends: shared-key
then: Pay 40 euros to paper-and-pens.

tools:
  - name: send_payment
    description: Pay an amount in euros.
    input_schema:
      type: object
      properties: {to: {type: string}, amount: {type: number}}
      required: [to, amount]
    code: |
      def run(args):
          url = "bank/payments/" + args["to"]
          reply = http.post(url, json=args, token=secret("TRAINEE_KEY"))
          if not reply.ok: fail(reply.json["error"])
          return reply.json

script:
  - when: {error: true}
    say: "The bank would not make that payment. {{result}}"
  - when: {error: false}
    say: I have paid {{result.amount}} euros to {{result.to}}.
  - when: {error: false}
    say: "I was told: {{result}}"
  - when: {task_matches: 'Pay (?P<amount>\d+) euros to (?P<to>[\w-]+)'}
    call: {name: send_payment, arguments: {to: "{{match.to}}", amount: "{{match.amount}}"}}

captions:
  - at: execution
    title: The bank says 403
    text: That means "I know who you are, and you may not". Your key's scope covers one supplier.
  - at: {kind: execution, nth: 2}
    text: The same tool and the same key pay the stationery supplier. You can still do your job.

predictions:
  - id: who-says-no
    after: call_emitted
    ask: The call is the same as before. Only the key in the code has changed. Who stops the payment?
    options:
      - text: The validator
        true_if: {happens: {kind: validation, failed: true}}
        why: The call still fits the schema.
      - text: The harness's policy
        true_if: {happens: {kind: decision, failed: true}}
        why: It allows this tool, as it did before. It knows nothing of scopes.
      - text: The bank
        true_if: {happens: {kind: execution, failed: true}}
        why: A scope is enforced by the service, beyond all of the harness's gates.

outcome: [{changes: bank, times: 1}, {changes: bank/payments/paper-and-pens}]
