"""Stands for Orca's command line. A behaviour such as `goto-hangs` spoils one command."""

import json
import sys

from common import arguments, behaviour, hang, record, visit

record(arguments=arguments)
command = arguments[1] if arguments[0] == "tab" else arguments[0]
if behaviour == f"{command}-hangs":
    hang()
if behaviour == f"{command}-babbles":
    print("Usage: something else")
    sys.exit(2)
if behaviour == f"{command}-fails":
    print(json.dumps({"ok": False, "error": {"code": "no", "message": "not\nrunning\x1b"}}))
    sys.exit(1)
if command == "goto":
    record(reached=visit(arguments[arguments.index("--url") + 1]))
print(
    json.dumps({"ok": True, "result": {"browserPageId": "page-7"} if command == "create" else {}}, indent=2)
)
