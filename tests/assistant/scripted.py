"""A model's server on loopback, which speaks OpenAI's and Anthropic's streams and says what a test wants."""

import json
import select
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

HANG = "hang"
"""Stay silent until the client hangs up."""
DROP = "drop"
"""Close the connection in the middle of the body."""
END = "end"
"""End the body properly, but before the reply is finished."""


class Choice(dict):
    """A step of a stream that is sent as a chunk's choice, just as it is."""


class Refuse(NamedTuple):
    status: int
    message: str


class Stream(NamedTuple):
    """Each step is text to send, or an event to wait for. `then` is a finish reason, or a way to fail."""

    steps: list
    then: str = "stop"


class Call(NamedTuple):
    path: str
    headers: object
    body: dict
    hung_up: threading.Event

    @property
    def prompt(self):
        return "\n".join(message["content"] for message in self.body["messages"])


class Scripted(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.replies, self.calls = [], []
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def will(self, *replies):
        """Queue replies: text, data to send as JSON, a `Stream` or a `Refuse`."""
        for reply in replies:
            text = json.dumps(reply) if isinstance(reply, dict) else reply
            self.replies.append(Stream([text[:7], text[7:]]) if isinstance(text, str) else reply)

    def close(self):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *arguments):
        pass

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        call, reply = Call(self.path, self.headers, body, threading.Event()), self.server.replies.pop(0)
        self.server.calls.append(call)
        refused = isinstance(reply, Refuse)
        self.send_response(reply.status if refused else 200)
        self.send_header("content-type", "application/json" if refused else "text/event-stream")
        self.send_header("transfer-encoding", "chunked")
        self.send_header("connection", "close")
        self.end_headers()
        try:
            if refused:
                self.chunk(json.dumps({"error": {"message": reply.message}}))
                self.chunk("")
            else:
                self.stream(reply)
        except OSError:
            call.hung_up.set()

    def stream(self, reply):
        self.event(None)
        for step in reply.steps:
            if isinstance(step, str | Choice):
                self.event(step)
            else:
                self.wait(step)
        if reply.then == HANG:
            self.wait(threading.Event())
        if reply.then not in (DROP, END):
            self.event(None, finish=reply.then)
        if reply.then != DROP:
            self.chunk("")

    def wait(self, event):
        while not event.is_set():
            if select.select([self.connection], [], [], 0.02)[0]:
                raise ConnectionResetError

    def event(self, text, finish=None):
        if self.path.endswith("/messages"):
            for data in _anthropic(text, finish):
                self.chunk(f"event: {data['type']}\ndata: {json.dumps(data)}\n\n")
            return
        choice = {"index": 0, "delta": {"role": "assistant", "content": text}, "finish_reason": finish}
        choice = text if isinstance(text, Choice) else choice
        data = {"id": "1", "object": "chat.completion.chunk", "created": 1, "model": "m", "choices": [choice]}
        self.chunk(f"data: {json.dumps(data)}\n\n" + ("data: [DONE]\n\n" if finish else ""))

    def chunk(self, text):
        data = text.encode()
        self.wfile.write(b"%x\r\n%b\r\n" % (len(data), data))


def _anthropic(text, finish):
    usage = {"input_tokens": 1, "output_tokens": 1}
    if finish:
        yield {"type": "content_block_stop", "index": 0}
        yield {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": usage}
        yield {"type": "message_stop"}
    elif text is None:
        message = {"id": "1", "type": "message", "role": "assistant", "model": "m", "content": []}
        yield {"type": "message_start", "message": {**message, "usage": usage}}
        yield {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}}
    else:
        yield {"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": text}}
