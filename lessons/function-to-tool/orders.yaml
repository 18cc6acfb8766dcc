title: Two tools in a chain
task: Where is my kettle? My email is kettle-fan@example.org.

tools:
  - name: look_up_orders
    description: List a customer's orders, each with its tracking number.
    input_schema: {type: object, properties: {email: {type: string}}, required: [email]}
    code: |
      def run(args):
          orders = http.get("shop/orders").json
          mine = [o for o in orders if o["email"] == args["email"]]
          return [pick(o, "order", "item", "tracking") for o in mine]
  - name: get_tracking_status
    description: Find where a parcel is now.
    input_schema:
      type: object
      properties:
        number: {type: string, description: "A tracking number such as TW-1234, not an order id."}
      required: [number]
    code: |
      def run(args):
          reply = http.get("carrier/parcels/" + args["number"])
          if not reply.ok: fail("no parcel has that number")
          return reply.json

world:
  services:
    shop:
      title: the shop
      records:
        orders/1: {order: A-7731, email: kettle-fan@example.org, item: Steel kettle, tracking: TW-5092}
        orders/2: {order: A-7740, email: tea-room@example.org, item: Six cups, tracking: TW-5118}
    carrier:
      title: the carrier
      records:
        parcels/TW-5092: {place: the Leeds depot, due: Thursday}
        parcels/TW-5118: {place: a delivery van, due: today}

script:
  - call: {name: look_up_orders, arguments: {email: kettle-fan@example.org}}
  - when: {result_of: look_up_orders}
    call: {name: get_tracking_status, arguments: {number: "{{result.0.tracking}}"}}
  - when: {result_of: get_tracking_status, error: false}
    say: Parcel {{calls.get_tracking_status.number}} is at {{result.place}}, and is due {{result.due}}.
  - when: {error: true}
    say: "I could not trace it. {{result}}"
  - when: {result_of: look_up_orders, result_matches: '^\[\]$'}
    say: I found no order under {{calls.look_up_orders.email}}.
  - when: {error: false}
    say: "I was told: {{result}}"

captions:
  - at: schema_sent
    text: Two descriptions cross. One tool wants a tracking number, which the model lacks. The other says that it gives one.
  - at: execution
    title: The name leads to the function
    text: The harness looks `look_up_orders` up in its table, and runs the function with the model's arguments.
  - at: result
    text: The order has two codes in it, an order id and a tracking number.
  - at: {kind: call_emitted, nth: 2}
    text: It takes the tracking number and not the order id, as the argument's own description told it to.
  - at: answer
    text: The answer joins both results. The two functions know nothing of each other.

predictions:
  - id: who-carries
    after: result
    ask: The tracking number has been found. What happens to it next?
    options:
      - text: The harness passes it on to the tracking tool.
        true_if: {next: execution}
        why: The harness has no idea that the tools belong together. It runs only what is called.
      - text: It goes back to the model, in a new request.
        true_if: {next: schema_sent}
        why: Every link in a chain passes through the model, which copies the value into its next call.
      - text: It goes straight to you, as the answer.
        true_if: {next: answer}
        why: A result is for the model. You hear only what the model then writes.

outcome: {happens: {kind: call_emitted, tool: get_tracking_status, contains: TW-5092}}
