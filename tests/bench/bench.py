"""Prints the benchmark's tables in Markdown. The arguments name the parts to run; the default is all."""

import os
import re
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))

import measure_builds
import measure_calls
from common import COMPILERS
from support import run

PARTS = {
    "idle": measure_calls.idle, "nsys": measure_calls.profiled, "trace": measure_calls.traced,
    "size": measure_builds.size, "compile": measure_builds.compiling,
    "generate": measure_builds.generating, "first-use": measure_builds.first_use,
}


def main(chosen: list[str]) -> None:
    if not set(chosen) <= set(PARTS):
        sys.exit(f"usage: tests/bench/run [{' | '.join(PARTS)}]...")
    processor = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.M)
    print(f"{processor.group(1) if processor else os.uname().machine}, {os.cpu_count()} cores;",
          "; ".join(run(cc, "--version").stdout.splitlines()[0] for cc, _ in COMPILERS.values()))
    for part in chosen or PARTS:
        PARTS[part]()


main(sys.argv[1:])
