"""Hold one conversation through a vendor's own client, and print the answer.

BASE_URL names a gateway, CLIENT one of those below, and STREAM, if set, asks for streams.
"""

import json
import os
from typing import Any

BASE_URL, STREAM = os.environ["BASE_URL"], bool(os.environ.get("STREAM"))
TASK, ABOUT = "Add them.", "Add two integers."
SCHEMA: dict[str, Any] = {
    "type": "object",
    "properties": {"a": {"type": "integer"}, "b": {"type": "integer"}},
    "required": ["a", "b"],
}


def add(a: int, b: int) -> int:
    """Add two integers."""
    return a + b


def anthropic() -> str:
    from anthropic import Anthropic

    client = Anthropic(base_url=BASE_URL, api_key="none", max_retries=0)
    messages: list[Any] = [{"role": "user", "content": TASK}]
    tools = [{"name": "add", "description": ABOUT, "input_schema": SCHEMA}]
    request: dict[str, Any] = {"model": "scripted", "max_tokens": 500, "tools": tools}
    while True:
        if STREAM:
            with client.messages.stream(messages=messages, **request) as stream:
                reply: Any = stream.get_final_message()
        else:
            reply = client.messages.create(messages=messages, **request)
        if reply.stop_reason != "tool_use":
            return "".join(b.text for b in reply.content if b.type == "text")
        results = [
            {"type": "tool_result", "tool_use_id": b.id, "content": str(add(**b.input))}
            for b in reply.content
            if b.type == "tool_use"
        ]
        messages.append({"role": "assistant", "content": reply.content})
        messages.append({"role": "user", "content": results})


def anthropic_runner() -> str:
    """Leaves the loop to the SDK, which keeps a thread and sends only what is new."""
    from anthropic import Anthropic, beta_tool

    def as_text(a: int, b: int) -> str:
        return str(add(a, b))

    client = Anthropic(base_url=BASE_URL, api_key="none", max_retries=0)
    request: dict[str, Any] = {
        "model": "scripted",
        "max_tokens": 500,
        "system": "Be exact.",
        "tools": [beta_tool(as_text, name="add", description=ABOUT)],
        "messages": [
            {"role": "user", "content": TASK},
            {"role": "system", "content": "Show no working."},
        ],
        "stream": STREAM,
    }
    reply = client.beta.messages.tool_runner(**request).until_done()
    return "".join(b.text for b in reply.content if b.type == "text")


def openai_chat() -> str:
    from openai import OpenAI

    client = OpenAI(base_url=BASE_URL + "/v1", api_key="none", max_retries=0)
    messages: list[Any] = [{"role": "user", "content": TASK}]
    function = {"name": "add", "description": ABOUT, "parameters": SCHEMA}
    tools = [{"type": "function", "function": function}]
    request: dict[str, Any] = {"model": "scripted", "tools": tools}
    while True:
        if STREAM:
            with client.chat.completions.stream(messages=messages, **request) as stream:
                completion: Any = stream.get_final_completion()
        else:
            completion = client.chat.completions.create(messages=messages, **request)
        reply = completion.choices[0].message
        if not reply.tool_calls:
            return str(reply.content)
        messages.append(reply)
        for call in reply.tool_calls:
            total = str(add(**json.loads(call.function.arguments)))
            messages.append({"role": "tool", "tool_call_id": call.id, "content": total})


def openai_responses() -> str:
    """Uses previous_response_id. The Agents SDK's programs send the whole history."""
    from openai import OpenAI

    client = OpenAI(base_url=BASE_URL + "/v1", api_key="none", max_retries=0)
    tool = {"type": "function", "name": "add", "description": ABOUT, "parameters": SCHEMA}
    request: dict[str, Any] = {"model": "scripted", "tools": [tool], "input": TASK}
    while True:
        if STREAM:
            with client.responses.stream(**request) as stream:
                reply: Any = stream.get_final_response()
        else:
            reply = client.responses.create(**request)
        request["previous_response_id"] = reply.id
        request["input"] = [
            {
                "type": "function_call_output",
                "call_id": item.call_id,
                "output": str(add(**json.loads(item.arguments))),
            }
            for item in reply.output
            if item.type == "function_call"
        ]
        if not request["input"]:
            return str(reply.output_text)


def gemini() -> str:
    """Leaves the loop to the SDK's automatic function calling."""
    from google.genai import Client, types

    options = types.HttpOptions(base_url=BASE_URL)
    with Client(vertexai=False, api_key="none", http_options=options) as client:
        config = types.GenerateContentConfig(tools=[add])
        chat = client.chats.create(model="scripted", config=config)
        if STREAM:
            return "".join(chunk.text or "" for chunk in chat.send_message_stream(TASK))
        return chat.send_message(TASK).text or ""


CLIENTS = {
    "anthropic": anthropic,
    "anthropic-runner": anthropic_runner,
    "openai-chat": openai_chat,
    "openai-responses": openai_responses,
    "gemini": gemini,
}

if __name__ == "__main__":
    print(CLIENTS[os.environ["CLIENT"]]())
