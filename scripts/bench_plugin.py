#!/usr/bin/env python3
"""Times each example plugin beside the same generator built in, and prints Markdown."""

import argparse
import os
import pathlib
import resource
import subprocess
import tempfile

ROOT = pathlib.Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "generators" / "plugins"

# The language, the built-in that the example repeats, and how to compile it.
PLUGINS = [
    ("C", "xoshiro256starstar",
     ["cc", "-O2", "-shared", "-fPIC", f"-I{ROOT / 'include'}", str(EXAMPLES / "xoshiro256.c")]),
    ("Rust", "splitmix64",
     ["rustc", "-O", "--edition", "2021", "--crate-type", "cdylib", "-C", "panic=abort",
      str(EXAMPLES / "splitmix64.rs")]),
]


def cpu_seconds(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def best_times(job: list[str], sources: list[str], rounds: int) -> list[float]:
    """The sources take turns, so that a change in the machine's load falls on all alike."""
    runs = [[cpu_seconds([*job, source]) for source in sources] for _ in range(rounds)]
    return [min(times) for times in zip(*runs)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=str(ROOT / "build" / "fairroll"))
    parser.add_argument("--bytes", default="1G")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()

    print("# Plugins beside built-ins\n")
    print(f"CPU seconds for {options.bytes} bytes, the least of {options.rounds} runs, from "
          "`scripts/bench_plugin.py`. `emit` only makes the words.\n")
    print("| generator | language | command | built in | plugin | plugin's speed |")
    print("|---|---|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for language, name, compile_command in PLUGINS:
            library = os.path.join(folder, f"{name}.so")
            subprocess.run([*compile_command, "-o", library], check=True)
            for command in (["test", "--threads", "1"], ["emit"]):
                job = [options.program, *command, "--bytes", options.bytes]
                built_in, plugin = best_times(job, [name, f"plugin:{library}"], options.rounds)
                print(f"| {name} | {language} | `{' '.join(command)}` | {built_in:.2f} | "
                      f"{plugin:.2f} | {built_in / plugin:.0%} |")


if __name__ == "__main__":
    main()
