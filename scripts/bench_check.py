#!/usr/bin/python3
"""Times `check` on a long log of rolls beside NumPy's loadtxt with SciPy's chisquare."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import scipy

ROOT = Path(__file__).resolve().parent.parent
PEER = """
import sys, numpy, scipy.stats
rolls = numpy.loadtxt(sys.argv[1], dtype=numpy.int64)
print(scipy.stats.chisquare(numpy.bincount(rolls)[1:]).statistic)
"""


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str


def write_rolls(path: Path, rows: int, sides: int) -> None:
    random = np.random.default_rng(1)
    faces = np.array([f"{face}\n" for face in range(1, sides + 1)], dtype="S4")
    with path.open("wb") as file:
        for done in range(0, rows, 10**6):
            rolls = random.integers(sides, size=min(10**6, rows - done))
            file.write(faces[rolls].tobytes().replace(b"\0", b""))


def measure(command: list[str]) -> Cost:
    done = subprocess.run(["/usr/bin/time", "--format", "%e %U %S %M", *command],
                          capture_output=True, text=True, check=True)
    wall, user, system, kibibytes = map(float, done.stderr.split()[-4:])
    return Cost(wall, user + system, kibibytes * 1024 / 1e6, done.stdout)


def table_rows(program: Path, log: Path, rows: int, sides: int, repeats: int) -> list[str]:
    write_rolls(log, rows, sides)
    check = [str(program), "check", str(log), "--expect", f"d{sides}", "--format", "json"]
    commands = {"`loadtxt` and `chisquare`": [sys.executable, "-c", PEER, str(log)],
                "`check`": check, "`check --threads 1`": [*check, "--threads", "1"]}
    costs = {name: min(measure(command) for _ in range(repeats))
             for name, command in commands.items()}
    peer, ours, _ = costs.values()
    statistic = next(test["statistic"] for test in json.loads(ours.output)["tests"]
                     if test["name"] == "chi-square")
    if abs(statistic / float(peer.output) - 1) > 1e-6:
        sys.exit(f"the two disagree on chi-square: {statistic} and {peer.output}")
    return [f"| d{sides} | {rows:,} | {name} | {cost.seconds:.2f} | {cost.cpu_seconds:.2f} "
            f"| {cost.megabytes:.0f} | {peer.seconds / max(cost.seconds, 0.01):.1f} |"
            for name, cost in costs.items()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ROOT / "build" / "fairroll")
    parser.add_argument("--output", type=Path, default=ROOT / "results" / "check-speed.md")
    parser.add_argument("--rows", type=float, default=1e8)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()

    models = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    lines = [
        "# Speed of `check` on a log", "",
        "`scripts/bench_check.py` writes a log of one roll a line, and times each program on it, "
        f"start-up included: the best of {options.repeats}, with the file in the page cache. "
        f"NumPy {np.__version__} reads 64-bit integers, and SciPy {scipy.__version__} runs one "
        "test; `check` runs all its tests. The script stops if their chi-square differs.", "",
        f"Hardware: {len(models)} threads of {models[0] if models else 'an unnamed processor'}.",
        "", "| law | rows | program | seconds | CPU seconds | peak MB | times as fast |",
        "|---|---|---|---|---|---|---|"]
    with tempfile.TemporaryDirectory() as scratch:
        for sides in (6, 20):
            for rows in (int(options.rows) // 10, int(options.rows)):
                lines += table_rows(options.program, Path(scratch) / "rolls.txt", rows, sides,
                                    options.repeats)
    options.output.write_text("\n".join(lines) + "\n")
    print("\n".join(lines))


if __name__ == "__main__":
    main()
