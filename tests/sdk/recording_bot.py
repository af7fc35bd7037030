"""Answers with the payloads in FOLDER/answers.json, and keeps each turn in FOLDER/turns.json."""

import json
import os
import socket
import struct
import sys
from pathlib import Path

folder = Path(sys.argv[1])
stream = socket.socket(fileno=int(os.environ["FRAY_FD"])).makefile("rwb")
turns = []
for answer in ["", *json.loads((folder / "answers.json").read_text())]:  # The first one joins.
    payload = bytes.fromhex(answer)
    stream.write(struct.pack(">BI", 0, len(payload)) + payload)
    stream.flush()
    _, size = struct.unpack(">BI", stream.read(5))
    turns.append(stream.read(size).hex())
(folder / "turns.json").write_text(json.dumps(turns))
