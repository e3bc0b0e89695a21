"""Runs programs for the benchmarks, and reads what they cost from the operating system."""

import json
import os
import platform
import resource
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Cost:
    output: str
    cpu_seconds: float
    wall_seconds: float
    peak_megabytes: float

    def report(self) -> dict[str, Any]:
        parsed: dict[str, Any] = json.loads(self.output)
        return parsed


def measure(command: Sequence[str], feed: Sequence[str] | None = None,
            cpu_limit: int | None = None) -> Cost:
    """Runs `feed | command`. Only the command's own time and memory count."""
    with tempfile.TemporaryFile() as output:
        feeder = subprocess.Popen(feed, stdout=subprocess.PIPE) if feed else None
        start = time.monotonic()
        process = subprocess.Popen(command, stdin=feeder.stdout if feeder else subprocess.DEVNULL,
                                   stdout=output, stderr=subprocess.DEVNULL)
        if cpu_limit:
            resource.prlimit(process.pid, resource.RLIMIT_CPU, (cpu_limit, cpu_limit))
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        wall = time.monotonic() - start
        if feeder:
            with feeder:
                feeder.kill()
        output.seek(0)
        return Cost(output.read().decode(errors="replace"), usage.ru_utime + usage.ru_stime, wall,
                    usage.ru_maxrss * 1024 / 1e6)


def describe_machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    fields = {key.strip(): value.strip() for key, _, value in (s.partition(":") for s in lines)}
    vectors = ", AVX-512" if "avx512f" in fields.get("flags", "") else ""
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    model = fields.get("model name", platform.machine())
    return f"{os.cpu_count()} cores of an {model}{vectors}, {system}"


def format_bytes(count: float) -> str:
    for unit in ("B", "KiB", "MiB", "GiB"):
        if count < 1024:
            return f"{count:.4g} {unit}"
        count /= 1024
    return f"{count:.4g} TiB"


def markdown_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join("| " + " | ".join(map(str, line)) + " |\n" for line in lines)
