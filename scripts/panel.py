"""An outside program that writes the streams of known weak and good generators."""

import subprocess
from dataclasses import dataclass


@dataclass(frozen=True)
class Member:
    program: str
    name: str
    width: int
    weak: bool

    def stream(self, seed: int) -> list[str]:
        return [self.program, self.name, str(seed)]


def members_of(program: str) -> list[Member]:
    listing = subprocess.run([program, "--list"], check=True, capture_output=True, text=True)
    return [Member(program, name, int(width), quality == "weak")
            for name, width, quality in map(str.split, listing.stdout.splitlines())]
