title: Calculator
task: What is 1847 times 293?
tools:
  - name: calculate
    description: Do one exact arithmetic operation on two numbers.
    input_schema:
      type: object
      properties:
        a: {type: number}
        operation: {enum: [add, subtract, multiply, divide]}
        b: {type: number}
      required: [a, operation, b]
    code: |
      def run(args):
          a, b = args["a"], args["b"]
          if args["operation"] == "divide":
              return a / b if b else fail("b must not be 0")
          results = {"add": a + b, "subtract": a - b, "multiply": a * b}
          return results[args["operation"]]
script:
  - call: {name: calculate, arguments: {a: 1847, operation: multiply, b: 293}}
  - when: {error: true}
    say: "That did not work. I was told: {{result}}"
  - say: 1847 times 293 is {{result}}.
