#!/usr/bin/env python3
"""Times the kernels on each instruction set, and the suites beside ent, dieharder and PractRand."""

import shutil
import statistics
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from harness import describe_machine, format_bytes, markdown_table, measure, option_parser

GIB = 1 << 30


@dataclass(frozen=True)
class Tester:
    name: str
    command: Sequence[str]
    size: int


def testers(program: str, practrand: str | None) -> list[Tester]:
    def suite(name: str, size: int) -> Tester:
        return Tester(f"fairroll `{name}`", [program, "test", "stdin64", "--suite", name,
                                             "--bytes", str(size), "--threads", "1"], size)

    found = [suite("classic", 2 * GIB), suite("classic", 8 * GIB), suite("standard", 2 * GIB),
             suite("standard", 16 * GIB)]
    if practrand:
        found.append(Tester("PractRand, one report",
                            [practrand, "stdin64", "-tlmin", "2GB", "-tlmax", "2GB"], 2 * GIB))
    if shutil.which("ent"):
        found.append(Tester("ent", ["ent"], GIB // 4))
    if shutil.which("dieharder"):  # it reads until its input ends
        found.append(Tester("dieharder `-a`", ["dieharder", "-a", "-g", "200"], GIB // 4))
    return found


def throughput_table(program: str, practrand: str | None) -> str:
    runs = [(tester, measure(tester.command, [program, "emit", "sfc64", "--bytes",
                                              str(tester.size)]))
            for tester in testers(program, practrand)]
    speeds = [tester.size / cost.cpu_seconds / 1e6 for tester, cost in runs]
    peers = [(tester.name.split()[0].strip(","), speed)
             for (tester, _), speed in zip(runs, speeds) if "fairroll" not in tester.name]
    rows = [[tester.name, format_bytes(tester.size), f"{speed:.0f}", f"{cost.peak_megabytes:.0f}",
             *(f"{speed / peer:.1f}" for _, peer in peers)]
            for (tester, cost), speed in zip(runs, speeds)]
    return markdown_table(["tester", "input", "MB a CPU second", "peak MB",
                           *(f"times {name}" for name, _ in peers)], rows)


def thread_sentences(program: str) -> str:
    def wall(threads: int) -> float:
        return measure([program, "test", "sfc64", "--bytes", "2G", "--threads",
                        str(threads)]).wall_seconds

    def spread(gains: Sequence[float]) -> str:
        return f"{statistics.median(gains):.2f} ({min(gains):.2f} to {max(gains):.2f})"

    rounds = 15
    gains, ceilings = [], []
    with ThreadPoolExecutor(2) as pool:
        for _ in range(rounds):
            alone = wall(1)
            gains.append(alone / wall(2))
            ceilings.append(2 * alone / statistics.mean(pool.map(wall, [1, 1])))
    return (f"On 2 GiB of the built-in `sfc64`, the gain of `standard` from a second thread is "
            f"{spread(gains)}. Two separate processes, which share nothing but the machine, gain "
            f"{spread(ceilings)}. Each is the median and range of {rounds} rounds of wall time.")


def main() -> None:
    parser = option_parser(__doc__, "battery-speed.md")
    parser.add_argument("--practrand", help="the path of RNG_test")
    arguments = parser.parse_args()
    program = arguments.fairroll
    kernels = subprocess.run([Path(program).with_name("kernel_benchmark")], check=True,
                             capture_output=True, text=True).stdout
    arguments.output.write_text(
        "# Speed of the bit battery\n\n"
        f"Made by `scripts/benchmarks/bit_tests.py` in one run, on {describe_machine()}.\n\n"
        "## Whole testers\n\nEach reads `sfc64` through a pipe on one thread. CPU time is the "
        "tester's own, user and system. The testers do different work on each byte, and "
        "`standard` does most on the first ones.\n\n"
        f"{throughput_table(program, arguments.practrand)}\n"
        f"## Threads\n\n{thread_sentences(program)}\n\n"
        f"## Kernels\n\nMB of input a CPU second, on data in the cache.\n\n{kernels}")


if __name__ == "__main__":
    main()
