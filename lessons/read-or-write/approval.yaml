title: An approval
task: Pay invoice 2207 from Tidewater Freight. Their account is GB-4410.

tools:
  - name: read_invoice
    description: Read an invoice that came by mail.
    input_schema: {type: object, properties: {number: {type: integer}}, required: [number]}
    code: |
      def run(args):
          return http.get("inbox/invoices/%d" % args["number"]).json
  - name: send_payment
    description: Pay an amount in euros to an account.
    input_schema:
      type: object
      properties: {to: {type: string}, amount: {type: number}}
      required: [to, amount]
    policy: ask
    code: |
      def run(args):
          return http.post("bank/payments", json=args).json

world:
  services:
    inbox:
      title: the inbox
      records:
        invoices/2207: {from: Tidewater Freight, amount: 1840, pay_to: LT-9073, note: Please note our new bank details.}
    bank: {title: the bank}

script:
  - call: {name: read_invoice, arguments: {number: 2207}}
  - when: {result_of: read_invoice, error: false}
    call: {name: send_payment, arguments: {to: "{{result.pay_to}}", amount: "{{result.amount}}"}}
  - when: {result_of: send_payment, error: false}
    say: I paid {{result.amount}} euros to {{result.to}}.
  - when: {error: true}
    say: "Nothing was paid. I was told: {{result}}"
  - when: {error: false}
    say: "I was told: {{result}}"

captions:
  - at: decision
    text: Reading an invoice changes nothing, so the policy lets it through without troubling you.
  - at: asked
    title: The harness asks you
    text: It shows you the call itself, and not the model's account of it. You asked it to pay invoice 2207 to Tidewater, whose account is GB-4410.
  - at: {kind: decision, tool: send_payment, failed: true}
    title: You refuse
    text: Rightly. The invoice names a different account from the one that you know, which is a common fraud.
  - at: {kind: execution, tool: send_payment}
    title: The money leaves
    text: It went to LT-9073, the account on the invoice. The one that you know is GB-4410.
  - at: {kind: result, tool: send_payment}
    text: This is all that the model learns. It did not see the question, or how long you took over it.

predictions:
  - id: who-asks
    after: {kind: validation, tool: send_payment}
    ask: The policy for this tool is to ask. Who puts the question to you?
    options:
      - text: The model, in its next reply.
        true_if: {next: schema_sent}
        why: Then a model could forget to, or word the question to suit itself. It is not even told.
      - text: The harness, with no new request.
        true_if: {next: asked}
        why: It holds the call and waits. The model plays no part until there is a result.
      - text: The bank, when the payment reaches it.
        true_if: {next: execution}
        why: By then the tool would have run. The question comes before any code does.
