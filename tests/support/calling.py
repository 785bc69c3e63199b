"""The command, without the second that it takes to start a process."""

import io
import subprocess
from unittest.mock import patch

import pytest

from deducer.cli import main


def call(*args, stdin=""):
    buffers = io.BufferedReader(io.BytesIO(stdin.encode())), io.BytesIO(), io.BytesIO()
    streams = [io.TextIOWrapper(buffer, "utf-8", write_through=True) for buffer in buffers]
    argv = ["deducer", *map(str, args)]
    patched = patch.multiple("sys", argv=argv, stdin=streams[0], stdout=streams[1], stderr=streams[2])
    with patched, patch("deducer.cli.gc"), pytest.raises(SystemExit) as end:
        main()
    return subprocess.CompletedProcess(argv, end.value.code, *(s.buffer.getvalue().decode() for s in streams[1:]))
