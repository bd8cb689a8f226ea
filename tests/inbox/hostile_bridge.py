"""A bridge that says what a file tells it to: a JSON object from the end of a path to [headers, body].

It logs each request's headers beside that file. A body that is null never comes, and the feed never ends.
"""

import asyncio
import json
import os
import socket
import sys
import threading
from contextlib import suppress
from pathlib import Path

from interview.client.splicing import splice
from interview.server.machines.channel import Channel
from interview.server.machines.errors import LinkError
from interview.server.machines.messages import GREETING


async def respond(exchange, script):
    with script.with_suffix(".log").open("a") as log:
        print(json.dumps(exchange.headers), file=log)
    path, replies = exchange.headers[":path"].partition("?")[0], json.loads(script.read_text())
    headers, body = next((reply for end, reply in replies.items() if path.endswith(end)), ({}, "{}\n"))
    with suppress(LinkError):
        if body is not None:
            exchange.start({":status": "200", **headers})
            await exchange.write(body.encode(), is_last="/bridge/" not in path)


async def main(script):
    ours, theirs = socket.socketpair()
    threading.Thread(target=splice, args=(theirs, 0, lambda data: os.write(1, data)), daemon=True).start()
    reader, writer = await asyncio.open_connection(sock=ours)
    writer.write(GREETING + b"nobody\n")
    async with asyncio.TaskGroup() as jobs:
        await Channel(reader, writer, lambda exchange: jobs.create_task(respond(exchange, script))).run()


if __name__ == "__main__":
    with suppress(ExceptionGroup):
        asyncio.run(main(Path(sys.argv[1])))
