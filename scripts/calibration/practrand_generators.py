#!/usr/bin/env python3
"""Runs the weak generators that PractRand ships, beside its published verdicts."""

import argparse
import re
from dataclasses import dataclass
from pathlib import Path

from harness import Json, describe_machine, format_bytes, markdown_table, measure, option_parser

OWED_BYTES = 32 << 30
UNITS = {"KB": 1 << 10, "MB": 1 << 20, "GB": 1 << 30}


@dataclass(frozen=True)
class Generator:
    name: str
    published_bytes: int


def read_published(path: Path) -> list[Generator]:
    """A row holds the name, often four marks of quality, and the length at which it fails."""
    rows = re.findall(r"^\s*(\S+)\s+(?:./././.\s+)?(\d+) ([KMG]B)", path.read_text("latin-1"), re.M)
    found = [Generator(name, int(count) * UNITS[unit]) for name, count, unit in rows]
    return [each for each in found if each.published_bytes <= OWED_BYTES]


def width_of(generator: Generator, tools: Path) -> str | None:
    """None for a name that this version of PractRand does not know."""
    command = [str(tools / "RNG_test"), generator.name, "-tlmin", "1KB", "-tlmax", "1KB"]
    match = re.search(r"\((\d+) bit", measure(command).output)
    return match[1] if match else None


def judge(generator: Generator, width: str, suite: list[str], options: argparse.Namespace) -> Json:
    stream = [str(options.tools / "RNG_output"), generator.name, "inf", "1"]
    return measure([options.fairroll, "test", "-", "--width", width, *suite, "--threads", "1",
                    "--format", "json"], stream).report()


def row_of(generator: Generator, width: str, options: argparse.Namespace) -> list[str]:
    report = judge(generator, width, [], options)
    verdicts = [format_bytes(report["bytes"]), ""]
    if report["verdict"] != "fail":
        report = judge(generator, width, ["--suite", "deep", "--bytes", str(OWED_BYTES)], options)
        verdicts = ["**pass**",
                    format_bytes(report["bytes"]) if report["verdict"] == "fail" else "**pass**"]
    strongest = min(report["tests"], key=lambda test: test["log10_adjusted_p"] or 0)
    print(generator.name, *verdicts, flush=True)
    return [f"`{generator.name}`", width, format_bytes(generator.published_bytes), *verdicts,
            ", ".join(finding["id"] for finding in report["findings"]),
            strongest["name"] if report["verdict"] == "fail" else ""]


def main() -> None:
    parser = option_parser(__doc__, "practrand-generators.md")
    parser.add_argument("--tools", required=True, type=Path,
                        help="the folder of PractRand's RNG_test and RNG_output")
    parser.add_argument("--verdicts", required=True, type=Path, help="its doc/Tests_results.txt")
    parser.add_argument("--remark", default="", help="a sentence on the conditions")
    options = parser.parse_args()
    widths = {each: width_of(each, options.tools) for each in read_published(options.verdicts)}
    rows = [row_of(each, width, options) for each, width in widths.items() if width]
    missed = [row for row in rows if row[3] == "**pass**"]
    options.output.write_text(
        "# Verdicts on PractRand's own weak generators\n\n"
        f"Made by `scripts/calibration/practrand_generators.py`, on {describe_machine()}. These "
        "are the generators that PractRand fails within 32 GiB, by the table that its author, "
        "Chris Doty-Humphrey, publishes with it. Each writes one seed through a pipe, at an alpha "
        f"of 1e-6. A cell is the length at which the run failed. {options.remark}\n\n"
        f"`standard` fails **{len(rows) - len(missed)} of {len(rows)}**. `deep` ran on the rest, "
        f"to 32 GiB, and fails {sum(row[4] != '**pass**' for row in missed)} of them. "
        f"{len(widths) - len(rows)} more rows of the table were not run, as PractRand 0.95 does "
        "not know them by those names.\n\n"
        + markdown_table(["generator", "bits", "PractRand", "`standard`", "`deep`", "findings",
                          "strongest test"], rows))


if __name__ == "__main__":
    main()
