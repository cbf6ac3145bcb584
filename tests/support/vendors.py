"""OpenAI's two APIs, Anthropic and Gemini 3 as loopback servers, which refuse what those APIs refuse.

docs/architecture.md gives the source of each rule. These are models of the APIs: they know no other rules.
"""

import json
import re
from contextlib import contextmanager
from itertools import count, pairwise

from inspect_ai.model import GenerateConfig, get_model
from jsonschema import Draft202012Validator

from tests.support.loopback import completion, serving

_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")
_ids = count()


def _nodes(schema):
    yield schema
    for inner in (*schema.get("properties", {}).values(), *filter(None, [schema.get("items")])):
        yield from _nodes(inner)


def _object_rules(schema, key_form):
    yield Draft202012Validator(Draft202012Validator.META_SCHEMA).is_valid(schema), "valid JSON Schema"
    yield schema["type"] == "object", "an object at the root"
    yield all(re.fullmatch(key_form, key) for key in schema.get("properties", ())), "parameter names"
    yield all("items" in node for node in _nodes(schema) if node["type"] == "array"), "arrays with items"


def _openai_tool_rules(tools):
    yield len(tools) <= 128, "at most 128 tools"
    for tool in tools:
        schema = tool["parameters"]
        values = [value for node in _nodes(schema) for value in node.get("enum", ())]
        yield _NAME.fullmatch(tool["name"]), "tool names"
        yield len(tool["description"]) <= 1024, "short descriptions"
        yield from _object_rules(schema, ".+")
        yield set(schema["required"]) == set(schema["properties"]), "every parameter required"
        yield schema["additionalProperties"] is False, "no further properties"
        yield len(values) <= 1000 and len("".join(values)) <= (15_000 if len(values) > 250 else 120_000), "enums"
        yield not re.search('["\n]', "".join(values)), "no quote or line break in an enum"


class OpenAI:
    def model(self, server):
        return server.model(max_retries=0)

    def reply(self, text=None, calls=(), stop=None, thought=None):
        return completion(text, calls, {"cut": "length", "filter": "content_filter"}.get(stop, stop))

    def rules(self, request):
        tools = [tool["function"] for tool in request.get("tools", ())]
        yield from _openai_tool_rules(tools)
        yield tools or "parallel_tool_calls" not in request, "parallel_tool_calls only with tools"
        waiting = []
        for message in request["messages"]:
            if message["role"] == "tool":
                yield message["tool_call_id"] in waiting, "a result follows its call"
                yield isinstance(message["content"], str), "images in user messages only"
                waiting = [call for call in waiting if call != message["tool_call_id"]]
                continue
            calls = message.get("tool_calls") or ()
            yield not waiting, "every call answered"
            yield calls or message.get("content") is not None, "content or calls"
            yield all(_NAME.fullmatch(call["function"]["name"]) for call in calls), "names of earlier calls"
            waiting = [call["id"] for call in calls]
        yield not waiting, "every call answered"


class OpenAIResponses:
    def model(self, server):
        config = GenerateConfig(max_retries=0, reasoning_summary="none")
        return get_model("openai/gpt-6-luna", base_url=server.url, api_key="none", config=config, memoize=False)

    def reply(self, text=None, calls=(), stop=None, thought=None):
        items = [{"type": "reasoning", "summary": [], "encrypted_content": "c2ln"}] if thought else []
        if text is not None:
            said = {"type": "output_text", "text": text, "annotations": []}
            items.append({"type": "message", "role": "assistant", "status": "completed", "content": [said]})
        for name, args in calls:
            arguments = args if isinstance(args, str) else json.dumps(args)
            items.append(
                {"type": "function_call", "call_id": f"call_{next(_ids)}", "name": name, "arguments": arguments}
            )
        reason = {"cut": "max_output_tokens", "filter": "content_filter"}.get(stop)
        details = {"input_tokens_details": {"cached_tokens": 0}, "output_tokens_details": {"reasoning_tokens": 0}}
        return 200, {
            "id": "resp",
            "object": "response",
            "created_at": 0,
            "model": "gpt-6-luna",
            "tools": [],
            "status": "incomplete" if reason else stop or "completed",
            "incomplete_details": reason and {"reason": reason},
            "error": {"code": "server_error", "message": "The server failed."} if stop == "failed" else None,
            "output": [{"id": f"item_{next(_ids)}", **item} for item in items],
            "usage": {"input_tokens": 10, "output_tokens": 10, "total_tokens": 20, **details},
        }

    def rules(self, request):
        yield from _openai_tool_rules(request.get("tools", ()))
        yield "temperature" not in request, "no temperature for a reasoning model"
        items = request["input"]
        calls = [item for item in items if item.get("type") == "function_call"]
        results = [item["call_id"] for item in items if item.get("type") == "function_call_output"]
        yield [call["call_id"] for call in calls] == results, "every call answered"
        yield all(_NAME.fullmatch(call["name"]) for call in calls), "names of earlier calls"
        for item, after in pairwise([*items, {}]):
            if item.get("type") == "reasoning":
                yield after.get("type") == "function_call" or after.get("role") == "assistant", "not reasoning alone"


class Anthropic:
    def model(self, server):
        url, config = server.url.removesuffix("/v1"), GenerateConfig(max_retries=0, max_tokens=1000)
        name = "anthropic/claude-sonnet-4-5"
        return get_model(name, base_url=url, api_key="none", config=config, streaming=False, memoize=False)

    def reply(self, text=None, calls=(), stop=None, thought=None):
        blocks = [{"type": "thinking", "thinking": thought, "signature": "c2ln"}] if thought else []
        blocks += [] if text is None else [{"type": "text", "text": text}]
        blocks += [{"type": "tool_use", "id": f"toolu_{next(_ids)}", "name": n, "input": args} for n, args in calls]
        reason = {"cut": "max_tokens", "filter": "refusal"}.get(stop, "tool_use" if calls else "end_turn")
        usage = {"input_tokens": 10, "output_tokens": 10}
        message = {"id": "m", "type": "message", "role": "assistant", "model": "claude-sonnet-4-5"}
        return 200, {**message, "content": blocks, "stop_reason": reason, "usage": usage}

    def rules(self, request):
        for tool in request.get("tools", ()):
            yield _NAME.fullmatch(tool["name"]), "tool names"
            yield from _object_rules(tool["input_schema"], r"[A-Za-z0-9_.-]{1,64}")
        messages = request["messages"]
        yield messages[0]["role"] == messages[-1]["role"] == "user", "the user first and last"
        waiting = []
        for message in messages:
            content = message["content"]
            blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
            inner = [part for block in blocks if isinstance(block.get("content"), list) for part in block["content"]]
            results = [block["tool_use_id"] for block in blocks if block["type"] == "tool_result"]
            calls = [block for block in blocks if block["type"] == "tool_use"]
            yield blocks and blocks[-1]["type"] != "thinking", "content, and not thinking alone"
            yield all(block["text"].strip() for block in blocks + inner if block["type"] == "text"), "no blank text"
            yield sorted(results) == sorted(waiting), "every call answered in the next message"
            yield all(block["type"] == "tool_result" for block in blocks[: len(results)]), "results first"
            yield all(_NAME.fullmatch(call["name"]) for call in calls), "names of earlier calls"
            waiting = [call["id"] for call in calls]


class Google:
    def model(self, server):
        url, config = server.url.removesuffix("/v1"), GenerateConfig(max_retries=0)
        return get_model("google/gemini-3.8-flash", base_url=url, api_key="none", config=config, memoize=False)

    def reply(self, text=None, calls=(), stop=None, thought=None):
        parts = [{"text": thought, "thought": True}] if thought else []
        parts += [] if text is None else [{"text": text}]
        for index, (name, args) in enumerate(calls):
            call = {"id": f"{'later' if index else 'signed'}_{next(_ids)}", "name": name, "args": args}
            parts.append({"functionCall": call, **({} if index else {"thoughtSignature": "c2ln"})})
        reason = {"cut": "MAX_TOKENS", "filter": "SAFETY"}.get(stop, stop or "STOP")
        candidate = {"content": {"role": "model", **({"parts": parts} if parts else {})}, "finishReason": reason}
        usage = {"promptTokenCount": 10, "candidatesTokenCount": 10, "totalTokenCount": 20}
        return 200, {"candidates": [candidate], "usageMetadata": usage}

    def rules(self, request):
        tools = [function for tool in request.get("tools", ()) for function in tool["functionDeclarations"]]
        yield len(tools) <= 512, "at most 512 tools"
        for tool in tools:
            yield re.fullmatch(r"[A-Za-z_][\w.:-]{0,127}", tool["name"], re.ASCII), "tool names"
            for schema in (value for key, value in tool.items() if key.startswith("parameters")):
                yield schema["properties"], "no empty object"
                yield from _object_rules(schema, r"[A-Za-z_][A-Za-z0-9_]{0,63}")
                yield all(all(node.get("enum", ())) for node in _nodes(schema)), "no empty value in an enum"
        turns = request["contents"]
        yield turns[0]["role"] == turns[-1]["role"] == "user", "the user first and last"
        yield all(turn.get("parts") for turn in turns), "parts in every turn"
        for before, after in pairwise(turns):
            calls = [part["functionCall"]["name"] for part in before.get("parts", ()) if "functionCall" in part]
            results = [p["functionResponse"]["name"] for p in after.get("parts", ()) if "functionResponse" in p]
            signed = [
                p for p in before.get("parts", ()) if p.get("functionCall", {}).get("id", "").startswith("signed")
            ]
            yield all(part.get("thoughtSignature") for part in signed), "signatures come back with their calls"
            yield calls == results, "one response for each call, in the next turn"
            yield before["role"] == "user" or '"functionCall"' not in json.dumps(after), "calls follow the user"


VENDORS = {"openai": OpenAI(), "responses": OpenAIResponses(), "anthropic": Anthropic(), "google": Google()}


@contextmanager
def vendor_serving(vendor, replies):
    """A server that gives the replies in order, the last again and again, or a 400 that names the broken rules."""
    queue = list(replies)

    def respond(request):
        if isinstance(vendor, Anthropic) and "max_tokens" not in request:
            # Inspect asks for the length of a thought.
            return 200, {"input_tokens": 1}
        if broken := sorted({rule for holds, rule in vendor.rules(request) if not holds}):
            return 400, {"error": {"code": 400, "message": f"Broken rules: {'; '.join(broken)}"}}
        return vendor.reply(**(queue.pop(0) if len(queue) > 1 else queue[0]))

    with serving(respond) as server:
        yield server
