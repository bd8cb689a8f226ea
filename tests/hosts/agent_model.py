"""A scripted model for real agents, on loopback. It speaks Anthropic's, OpenAI's two and Gemini's streams."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

DONE = "Noted."
# An offer that a model has no use for, unless Codex says that it has cut the result.
NEEDLESS_OFFER = re.compile(r"(?s)\[A long result\.[^\n]*+(?!.*tokens truncated)")
WAIT_CALL = re.compile(r"interview_wait with (\{.*?\})")


class ToolCall(NamedTuple):
    name: str
    arguments: dict
    namespace: str | None = None


class AgentModel(ThreadingHTTPServer):
    """Makes the calls in `script`, one for each turn, and in between any wait that a result suggests.

    A call that depends on what the agent has said is a function.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.script, self.requests, self.waits = [], [], []
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()

    @property
    def heard(self):
        """Every text in the latest request but the tools' definitions."""
        return "\n".join(_strings(self.requests[-1]))

    @property
    def offered(self):
        """The names of the tools in the first request."""
        return [name for name, _ in _offered(self.requests[0])]

    def reply(self, request):
        # Agents also ask for titles and the like, and offer no tools then.
        if not (tools := _offered(request)):
            return DONE
        self.requests.append(request)
        if suggested := WAIT_CALL.findall(NEEDLESS_OFFER.sub("", self.heard))[len(self.waits) :]:
            self.waits.append(json.loads(suggested[0]))
            wanted = ToolCall("interview_wait", self.waits[-1])
        elif self.script:
            wanted = self.script.pop(0)
            wanted = wanted() if callable(wanted) else wanted
        else:
            return DONE
        for name, namespace in tools:
            if name == wanted.name or name.endswith(f"_{wanted.name}"):
                return ToolCall(name, wanted.arguments, namespace)
        return f"There is no {wanted.name} among {tools}."


def _strings(data):
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict):
        yield from _strings([value for key, value in data.items() if key != "tools"])
    elif isinstance(data, list):
        for value in data:
            yield from _strings(value)


def _offered(request):
    """Codex lists the tools of its newer models in the conversation."""
    return [tool for holder in (request, *request.get("input", ())) for tool in _tools(holder.get("tools"))]


def _tools(tools, namespace=None):
    for tool in tools or []:
        if inner := tool.get("functionDeclarations") or tool.get("tools"):
            yield from _tools(inner, tool.get("name"))
        elif name := tool.get("function", tool).get("name"):
            yield name, namespace


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        path = self.path.partition("?")[0]
        events = next((events for ending, events in _APIS.items() if path.endswith(ending)), None)
        if not events:
            return self.send_error(404)
        reply = self.server.reply(request)
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        for event in events(reply, f"call_{len(self.server.requests)}"):
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())
        return None


def _anthropic(reply, id):
    usage = {"input_tokens": 1, "output_tokens": 1}
    if isinstance(reply, ToolCall):
        block, reason = {"type": "tool_use", "id": id, "name": reply.name, "input": {}}, "tool_use"
        delta = {"type": "input_json_delta", "partial_json": json.dumps(reply.arguments)}
    else:
        block, delta, reason = {"type": "text", "text": ""}, {"type": "text_delta", "text": reply}, "end_turn"
    message = {"id": id, "type": "message", "role": "assistant", "model": "m", "content": [], "usage": usage}
    yield {"type": "message_start", "message": message}
    yield {"type": "content_block_start", "index": 0, "content_block": block}
    yield {"type": "content_block_delta", "index": 0, "delta": delta}
    yield {"type": "content_block_stop", "index": 0}
    yield {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage}
    yield {"type": "message_stop"}


def _responses(reply, id):
    if isinstance(reply, ToolCall):
        item = {"type": "function_call", "call_id": id, "name": reply.name, "namespace": reply.namespace}
        item["arguments"] = json.dumps(reply.arguments)
    else:
        item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": reply}]}
    yield {"type": "response.created", "response": {"id": id}}
    yield {"type": "response.output_item.done", "item": item}
    yield {"type": "response.completed", "response": {"id": id}}


def _chat(reply, id):
    if isinstance(reply, ToolCall):
        function = {"name": reply.name, "arguments": json.dumps(reply.arguments)}
        delta = {"tool_calls": [{"index": 0, "id": id, "type": "function", "function": function}]}
    else:
        delta = {"content": reply}
    yield {"id": id, "choices": [{"index": 0, "delta": {"role": "assistant", **delta}}]}
    reason = "tool_calls" if "tool_calls" in delta else "stop"
    yield {"id": id, "choices": [{"index": 0, "delta": {}, "finish_reason": reason}]}


def _gemini(reply, id):
    is_call = isinstance(reply, ToolCall)
    part = {"functionCall": {"name": reply.name, "args": reply.arguments}} if is_call else {"text": reply}
    yield {"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}


_APIS = {
    "/messages": _anthropic,
    "/responses": _responses,
    "/chat/completions": _chat,
    ":streamGenerateContent": _gemini,
}
