#!/usr/bin/env python3
"""Tests every built-in generator, and writes the table of verdicts, causes and speeds."""

import argparse
import json
import subprocess
from pathlib import Path
from typing import Any

from process_timing import ROOT, describe_machine, format_bytes, markdown_table, measure

EMITTED_BYTES = 1 << 27


def survey(program: str, generator: dict[str, Any], limit: str) -> list[str]:
    name = generator["name"]
    report = measure([program, "test", name, "--bytes", limit, "--format", "json"]).report()
    emitting = measure([program, "emit", name, "--bytes", str(EMITTED_BYTES), "--output",
                        "/dev/null"])
    print(name, report["verdict"], flush=True)
    return [f"`{name}`", str(report["width"]), report["verdict"],
            format_bytes(report["bytes"]) if report["verdict"] == "fail" else "",
            ", ".join(finding["id"] for finding in report["findings"]),
            f"{EMITTED_BYTES / emitting.cpu_seconds / 1e6:.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bytes", default="16G", help="the most to test of each")
    parser.add_argument("--fairroll", default=str(ROOT / "build/fairroll"))
    parser.add_argument("--output", type=Path, default=ROOT / "results/generators.md")
    arguments = parser.parse_args()
    listing = subprocess.run([arguments.fairroll, "list", "generators", "--format", "json"],
                             check=True, capture_output=True)
    rows = [survey(arguments.fairroll, generator, arguments.bytes)
            for generator in json.loads(listing.stdout)["generators"]]
    arguments.output.write_text(
        "# The built-in generators\n\n"
        f"Made by `scripts/survey_generators.py --bytes {arguments.bytes}`, on "
        f"{describe_machine()}. Each runs the tests of `standard` at seed 1; a pass covers that "
        "length and no more. Speed is that of `emit` on one thread.\n\n"
        + markdown_table(["generator", "bits", "verdict", "fails at", "cause", "MB a CPU second"],
                         rows))


if __name__ == "__main__":
    main()
