"""The scripted model, with what an agent needs of it: tool calls, and a reply past the script's end."""

import json

from tests.assistant.scripted import Scripted, Stream


class ToolCall(str):
    """A step of a stream that calls the tool with these arguments, as JSON."""


class Provider(Scripted):
    def __init__(self):
        super().__init__()

        class Handler(self.RequestHandlerClass):
            def do_POST(self):
                if not self.server.replies:
                    self.server.will("Noted.")
                super().do_POST()

            def event(self, text, finish=None):
                if not isinstance(text, ToolCall):
                    return super().event(text, finish)
                function = {"name": "interview", "arguments": text}
                delta = {
                    "tool_calls": [{"index": 0, "id": "call_1", "type": "function", "function": function}]
                }
                return self.chunk(f"data: {json.dumps({'choices': [{'index': 0, 'delta': delta}]})}\n\n")

        self.RequestHandlerClass = Handler

    def calls_tool(self, **arguments):
        self.will(Stream([ToolCall(json.dumps(arguments))], "tool_calls"))

    def heard(self):
        """The messages of the latest request, as one text."""
        return json.dumps(self.calls[-1].body["messages"], ensure_ascii=False)
