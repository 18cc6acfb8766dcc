title: An agent as a tool
task: When can we get out of the Tidewater contract?

tools:
  - name: ask_archivist
    description: Put a question to an assistant who can read our contracts.
    input_schema: {type: object, properties: {question: {type: string}}, required: [question]}
    agent:
      system: You answer from the contract archive, in one sentence.
      task: "{{args.question}}"
      tools:
        - name: read_contract
          description: Get the text of a supplier's contract.
          input_schema: {type: object, properties: {supplier: {type: string}}, required: [supplier]}
          code: |
            def run(args):
                url = "archive/" + args["supplier"].lower()
                return http.get(url, token=secret("ARCHIVE_KEY")).json
      script:
        - call: {name: read_contract, arguments: {supplier: Tidewater}}
        - when: {error: true}
          say: "I could not read the contract. {{result}}"
        - when: {error: false}
          say: Clause 9 says "{{result.clause_9}}"
        - when: {error: false}
          say: "I was told: {{result}}"

secrets: {ARCHIVE_KEY: arc_Zp41mQv8}

world:
  services:
    archive:
      title: the contract archive
      token: ARCHIVE_KEY
      records:
        tidewater:
          clause_1: The carrier collects from the Leeds depot on every working day.
          clause_4: The rate is 4.10 euros a parcel, and is confidential.
          clause_7: The carrier's liability is limited to 50 euros a parcel.
          clause_9: Either side may end this agreement with 90 days' notice.

script:
  - call: {name: ask_archivist, arguments: {question: What notice ends the Tidewater contract?}}
  - when: {error: true}
    say: "The archivist could not help. {{result}}"
  - say: "I asked the archivist. {{result}}"

captions:
  - at: call_emitted
    text: An ordinary call. Its argument will become another model's whole task, so it must make sense on its own.
  - at: execution
    title: A whole run inside one step
    text: The inner agent made requests, called a tool and used a key. Open its run to step through it.
  - at: result
    text: Only its last sentence comes out. The outer model must take that on trust.
  - at: answer
    text: It passes the clause on. It has never seen the contract, and could not tell if the archivist had misread it.

predictions:
  - id: what-comes-out
    after: decision
    ask: The inner agent will read the whole contract. What reaches the outer model?
    many: true
    options:
      - text: The contract's other clauses
        true_if: {crosses: 4.10 euros a parcel}
        why: They cross the inner line, and stop there.
      - text: The inner agent's answer
        true_if: {crosses: Clause 9 says}
        why: It becomes the call's result.
      - text: The inner agent's calls
        true_if: {crosses: read_contract}
        why: The outer model does not even learn that this tool exists.
