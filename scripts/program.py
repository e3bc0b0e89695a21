"""What the scripts that measure fairroll share: their options, and a run for its JSON report."""

import argparse
import json
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any

from process_timing import ROOT

Json = dict[str, Any]


def option_parser(description: str | None, page: str) -> argparse.ArgumentParser:
    """Declares --fairroll, and --output, whose default is `page` in results/."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--fairroll", default=str(ROOT / "build/fairroll"), help="the program")
    parser.add_argument("--output", type=Path, default=ROOT / "results" / page)
    return parser


def report_of(fairroll: str, *arguments: object, log: str = "", threads: int = 1) -> Json:
    """`log` is the standard input. A run that gives no verdict ends the script."""
    command = [fairroll, *map(str, arguments), "--threads", str(threads), "--format", "json"]
    done = subprocess.run(command, input=log, capture_output=True, text=True)
    if done.returncode not in (0, 1, 3):
        sys.exit(f"{shlex.join(command)}: status {done.returncode}\n{done.stderr}")
    report: Json = json.loads(done.stdout)
    return report


def decided_report_of(fairroll: str, *arguments: object) -> Json:
    """An inconclusive run ends the script too."""
    report = report_of(fairroll, *arguments)
    if report["verdict"] == "inconclusive":
        sys.exit(f"{report['reproduce']}: inconclusive\n{report['summary']}")
    return report
