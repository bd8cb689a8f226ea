"""A scripted model on loopback, which pi talks to as it would to OpenAI."""

import json
import queue
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Provider(ThreadingHTTPServer):
    """Each request takes the next step of the script. With none left, the model says "Noted."."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.requests, self.steps = [], queue.SimpleQueue()
        self.hung_up = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def calls_tool(self, **arguments):
        function = {"name": "interview", "arguments": json.dumps(arguments)}
        call = {"index": 0, "id": "call_1", "type": "function", "function": function}
        self.steps.put(lambda reply: reply.stream([{"tool_calls": [call]}], "tool_calls"))

    def says(self, *pieces):
        self.steps.put(lambda reply: reply.stream([{"content": piece} for piece in pieces], "stop"))

    def stalls_after(self, piece):
        """Sends one piece, then nothing, and sets `hung_up` when the client leaves."""

        def stall(reply):
            reply.stream([{"content": piece}], None)
            reply.rfile.read()
            self.hung_up.set()

        self.steps.put(stall)

    def refuses(self, status, message):
        self.steps.put(lambda reply: reply.refuse(status, message))

    def heard(self):
        """The messages of the latest request, as one text."""
        return json.dumps(self.requests[-1]["messages"], ensure_ascii=False) if self.requests else ""

    def close(self):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        if self.server.steps.empty():
            self.server.says("Noted.")
        self.server.steps.get()(self)

    def stream(self, deltas, finish):
        self._head(200, "text/event-stream")
        choices = [{"delta": delta} for delta in deltas] + [{"delta": {}, "finish_reason": finish}] * bool(
            finish
        )
        for choice in choices:
            self.wfile.write(f"data: {json.dumps({'choices': [{'index': 0, **choice}]})}\n\n".encode())
        if finish:
            self.wfile.write(b"data: [DONE]\n\n")

    def refuse(self, status, message):
        self._head(status, "application/json")
        self.wfile.write(json.dumps({"error": {"message": message}}).encode())

    def _head(self, status, media_type):
        self.send_response(status)
        self.send_header("Content-Type", media_type)
        self.end_headers()

    def log_message(self, *arguments):
        """The requests are kept on the server instead."""
