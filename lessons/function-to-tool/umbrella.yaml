title: An umbrella
system: The user lives in Bergen.
task: Should I take an umbrella on Saturday?

tools:
  - name: get_forecast
    description: Get the weather forecast for a city.
    input_schema: {type: object, properties: {city: {type: string}}, required: [city]}
    code: |
      def run(args):
          reply = http.get("weather/" + args["city"].lower())
          if not reply.ok: fail("no forecast for", args["city"])
          return reply.json

world:
  services:
    weather:
      title: the weather service
      records:
        bergen: {sky: rain, celsius: 9}
        lisbon: {sky: sun, celsius: 21}

script:
  - call: {name: get_forecast, arguments: {city: Bergen}}
  - when: {error: true}
    say: "I could not get a forecast. {{result}}"
  - when: {result_matches: '"sky":\s*"(rain|shower|storm)'}
    say: Yes. The forecast for {{calls.get_forecast.city}} is {{result.sky}} and {{result.celsius}} °C.
  - when: {result_matches: '"sky":\s*"(sun|clear)'}
    say: No need. The forecast for {{calls.get_forecast.city}} is {{result.sky}} and {{result.celsius}} °C.
  - when: {error: false}
    say: The forecast for {{calls.get_forecast.city}} is {{result.sky}} and {{result.celsius}} °C.
  - when: {error: false}
    say: "I was told: {{result}}"

captions:
  - at: schema_sent
    text: Beside the task goes a **system prompt**, the harness's own standing text. It says where you live.
  - at: call_emitted
    text: The model takes up the offer, and assumes that you will be at home on Saturday.
  - at: execution
    text: From here on all is predictable. The same arguments and the same weather give the same result.
  - at: answer
    text: A good answer, and it rests on a forecast. But nothing made the model ask for one.

predictions:
  - id: unprompted
    after: task
    ask: The question is about weather, and there is a weather tool. What does the harness do first?
    options:
      - text: It fetches the forecast, to have it ready.
        true_if: {next: execution}
        why: The harness does not understand your question. It runs a tool only when a call asks for one.
      - text: It checks whether the question fits the tool.
        true_if: {next: validation}
        why: Validation is for calls, and there is none yet.
      - text: It leaves the choice to the model.
        true_if: {next: schema_sent}
        why: It sends the offer. Whether the tool is used at all is up to the reply.
