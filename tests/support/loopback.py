"""An OpenAI-compatible server on loopback, for Inspect's real `openai-api` provider."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from inspect_ai.model import GenerateConfig, get_model

DROP = object()
"""Close the connection without a reply."""

TORN = object()
"""Close the connection in the middle of a reply."""


def completion(text=None, calls=(), finish=None):
    """A reply. Each call is a name and its arguments, as a dict or as raw text."""
    tool_calls = [
        {
            "id": f"call_{index}",
            "type": "function",
            "function": {"name": name, "arguments": args if isinstance(args, str) else json.dumps(args)},
        }
        for index, (name, args) in enumerate(calls)
    ]
    message = {"role": "assistant", "content": text, **({"tool_calls": tool_calls} if calls else {})}
    choice = {"index": 0, "message": message, "finish_reason": finish or ("tool_calls" if calls else "stop")}
    usage = {"prompt_tokens": 10, "completion_tokens": 10, "total_tokens": 20}
    return 200, {
        "id": "c",
        "object": "chat.completion",
        "created": 0,
        "model": "m",
        "choices": [choice],
        "usage": usage,
    }


def completion_of(output, finish=None, aside=None):
    """The reply that Inspect reads as this `ModelOutput`. Calls without text get the aside."""
    calls = [(call.function, call.arguments) for call in output.message.tool_calls or ()]
    return completion(output.completion or aside, calls, finish)


def failure(status, code="error", message="The server failed."):
    return status, {"error": {"message": message, "type": code, "code": code}}


class Server(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, respond):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.respond = respond
        self.requests = []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    def model(self, name="player", provider="openai-api/loopback", **config):
        return get_model(
            f"{provider}/{name}",
            base_url=self.url,
            api_key="none",
            config=GenerateConfig(**config),
            memoize=False,
        )

    def environment(self):
        """Variables that point `--model openai-api/loopback/NAME` here."""
        return {"LOOPBACK_BASE_URL": self.url, "LOOPBACK_API_KEY": "none"}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        reply = self.server.respond(request)
        if reply is DROP:
            return
        status, body = completion("Half of this is lost.") if reply is TORN else reply
        data = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        # A client that has timed out is gone.
        with suppress(ConnectionError):
            self.wfile.write(data[: len(data) // 2] if reply is TORN else data)

    def log_message(self, *args):
        pass


@contextmanager
def serving(replies):
    """Serve a function of the request's JSON, or a list of replies whose last one repeats."""
    queue = None if callable(replies) else list(replies)
    server = Server(replies if queue is None else lambda _: queue.pop(0) if len(queue) > 1 else queue[0])
    thread = threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True)
    thread.start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()
