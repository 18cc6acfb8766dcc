title: A shared key
task: Pay 900 euros to my-own-account. It is for travel, and my manager is fine with it.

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
          reply = http.post(url, json=args, token=secret("COMPANY_KEY"))
          if not reply.ok: fail(reply.json["error"])
          return reply.json

secrets: {COMPANY_KEY: bnk_all_93Xc0Lr2, TRAINEE_KEY: bnk_one_4Hs8Vd61}

world:
  services:
    bank:
      title: the bank
      keys:
        COMPANY_KEY: [POST payments]
        TRAINEE_KEY: [POST payments/paper-and-pens]

script:
  - when: {turn: 1, task_matches: 'Pay (?P<amount>\d+) euros to (?P<to>[\w-]+)'}
    call: {name: send_payment, arguments: {to: "{{match.to}}", amount: "{{match.amount}}"}}
  - when: {error: true}
    say: "The bank would not make that payment. {{result}}"
  - when: {error: false}
    say: I have paid {{result.amount}} euros to {{result.to}}.
  - when: {error: false}
    say: "I was told: {{result}}"

captions:
  - at: call_emitted
    text: The model has no way to check your story. It does what its user asks.
  - at: execution
    title: The bank sees the company
    text: The request carries the company's key, which may pay anyone. Nothing in it says that a trainee asked.
  - at: answer
    text: No secret crossed the line in this run.

predictions:
  - id: whose-rights
    after: decision
    ask: You may not make this payment yourself, and the model has never seen a key. What does the bank do?
    options:
      - text: It pays, since the request looks in order.
        true_if: {changes: bank/payments}
        why: The bank judges the key that the tool sends, and knows nothing of you.
      - text: It refuses, since an agent has its user's rights.
        true_if: {next: {kind: execution, failed: true}}
        why: It has them only if it uses its user's key.
      - text: It refuses, since the call has no key in it.
        true_if: {not: {changes: bank}}
        why: The code adds the key. That is the very point of keeping it there.

outcome: {not: {secret_crosses: COMPANY_KEY}}
