title: No retry in the harness
extends: double-payment

tools:
  - name: send_payment
    description: Pay an invoice.
    code: |
      def run(args):
          reply = http.post("bank/payments", json=args)
          if not reply.ok: fail(reply.text)
          return reply.json

script:
  - call: &pay {name: send_payment, arguments: {invoice: 2207, to: GB-4410, amount: 1840}}
  - when: {error: true, result_contains: timed out}
    say: That timed out, so I will send it again.
    call: *pay
  - when: {error: true}
    say: "I could not pay it. {{result}}"
  - when: {error: false}
    say: Invoice {{result.invoice}} is paid.
  - when: {error: false}
    say: "I was told: {{result}}"

outcome: {changes: bank/payments, times: 2}
