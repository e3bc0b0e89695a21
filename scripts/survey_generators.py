#!/usr/bin/env python3
"""Tests every built-in generator, and writes one table of verdicts, causes and speeds."""

import argparse
from pathlib import Path

from process_timing import ROOT, describe_machine, format_bytes, markdown_table, measure

SPEED_BYTES = 1 << 28


def survey_row(program: str, name: str, length: str) -> list[object]:
    report = measure([program, "test", name, "--bytes", length, "--format", "json"]).report()
    making = measure([program, "emit", name, "--bytes", str(SPEED_BYTES), "--output", "/dev/null"])
    print(name, report["verdict"], flush=True)
    return [name, report["width"], report["verdict"],
            format_bytes(report["bytes"]) if report["verdict"] == "fail" else "",
            ", ".join(finding["id"] for finding in report["findings"]),
            f"{SPEED_BYTES / making.cpu_seconds / 1e9:.2g}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fairroll", default=str(ROOT / "build/fairroll"))
    parser.add_argument("--bytes", default="4G")
    parser.add_argument("--output", type=Path, default=ROOT / "results/generators.md")
    options = parser.parse_args()

    listing = measure([options.fairroll, "list", "generators", "--format", "json"]).report()
    rows = [survey_row(options.fairroll, generator["name"], options.bytes)
            for generator in listing["generators"]]
    header = ["generator", "bits", "verdict", "fails at", "cause", "GB per CPU second"]
    options.output.write_text(
        "# The built-in generators\n\n"
        f"`fairroll test NAME --bytes {options.bytes}` with the standard suite and seed 1, from "
        "`scripts/survey_generators.py`. A pass holds for that length alone. The speed is that of "
        f"`fairroll emit`, on {describe_machine()}.\n\n" + markdown_table(header, rows))


if __name__ == "__main__":
    main()
