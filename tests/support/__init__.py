"""Where the build under test is, and how to run its programs."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("RANGEGEN_BUILD_DIR", ROOT / "build" / "default"))
RANGEGEN = BUILD / "bin" / "rangegen"
TRACER = BUILD / "bin" / "rangegen-trace"
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror"]


def cached(name):
    """A variable of the build's CMake cache, or ""."""
    found = re.search(rf"^{name}:\w+=(.*)$", (BUILD / "CMakeCache.txt").read_text(), re.M)
    return found.group(1) if found else ""


CC = cached("CMAKE_C_COMPILER")
NVTX_INCLUDE = cached("RANGEGEN_NVTX_INCLUDE_DIR")
SANITIZE = [flag for flag in shlex.split(cached("CMAKE_C_FLAGS")) if "sanitize" in flag]


def run(*command, env=None, status=0, timeout=600, **options):
    """Runs a command with `env` added, and asserts its exit status unless that is None."""
    clean = {k: v for k, v in os.environ.items() if not k.startswith(("RANGEGEN_", "NVTX_"))}
    done = subprocess.run(
        [str(word) for word in command],
        env=clean | {k: str(v) for k, v in (env or {}).items()},
        capture_output=True, encoding="utf-8", errors="surrogateescape", timeout=timeout, **options)
    if status is not None:
        assert done.returncode == status, f"{command}\n{done.stdout}\n{done.stderr}"
    return done


def missing(reason):
    """Skips a test for want of a tool. CI installs every tool, so there it fails."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def need(program):
    return shutil.which(program) or missing(f"{program} is not installed")
