"""Runs programs under rangegen-trace and reads their traces strictly."""

import json
import shutil
from collections import Counter, defaultdict
from decimal import Decimal
from pathlib import Path

import pytest

from support import BUILD, NVTX_INCLUDE, TRACER, cached, run

PROGRAMS = BUILD / "tests" / "tracer"
CALLS, LIFETIME, PAYLOADS = (
    PROGRAMS / f"tracer_{name}" for name in ("calls", "lifetime", "payloads"))
MANY = 12000  # As in lifetime.c.

needs_tracer = pytest.mark.skipif(not NVTX_INCLUDE or cached("RANGEGEN_NVTX") == "OFF",
                                  reason="built without NVTX")
needs_payloads = pytest.mark.skipif(
    not Path(NVTX_INCLUDE, "nvtx3", "nvToolsExtCounters.h").exists(),
    reason="these NVTX headers have no schemas")


def environment(folder):
    """Keeps temporary files in folder/tmp, and lets signals end programs under the sanitizers."""
    (folder / "tmp").mkdir(exist_ok=True)
    options = "handle_segv=0:handle_abort=0:atexit_sleep_ms=0"
    return {"TMPDIR": str(folder / "tmp"), "ASAN_OPTIONS": "handle_segv=0", "TSAN_OPTIONS": options}


def record(folder, *command, before=(), tracer=TRACER, env=None, **options):
    """Returns the Trace of a command, which must leave no temporary file."""
    path = folder / "trace.json"
    done = run(*before, tracer, "-o", path, "--", *command, env=environment(folder) | (env or {}),
               **options)
    assert not list((folder / "tmp").iterdir())
    return Trace(path, done.stdout, done.stderr)


def unique_keys(pairs):
    members = dict(pairs)
    assert len(members) == len(pairs), pairs
    return members


def not_json(constant):
    raise ValueError(f"{constant} is not JSON")


def end(event):
    return event["ts"] + event["dur"]


def holds(outer, inner):
    return outer["ts"] < inner["ts"] and end(inner) < end(outer)


class Trace:
    """Loading checks that the ranges of each row nest and that starts and ends pair up."""

    def __init__(self, path, stdout="", stderr=""):
        self.stdout, self.stderr = stdout, stderr
        whole = json.loads(path.read_bytes().decode("utf-8"), object_pairs_hook=unique_keys,
                           parse_constant=not_json, parse_float=Decimal)
        self.lost_calls = whole["otherData"]["lost_calls"]
        phases = defaultdict(list)
        for event in sorted(whole["traceEvents"], key=lambda event: event.get("ts", 0)):
            phases[event["ph"]].append(event)
        self.ranges, self.marks, self.samples, self.spans = (phases[ph] for ph in "XiCb")
        self.span_ends = {event["id"]: event for event in phases["e"]}
        assert sorted(span["id"] for span in self.spans) == sorted(e["id"] for e in phases["e"])
        assert len(self.span_ends) == len(self.spans)
        self.threads, self.processes = (
            unique_keys([(e["tid"], e["args"]["name"]) for e in phases["M"] if e["name"] == kind])
            for kind in ("thread_name", "process_name"))
        stacks = defaultdict(list)
        for event in self.ranges:
            stack = stacks[event["pid"], event["tid"]]
            while stack and end(stack[-1]) < event["ts"]:
                stack.pop()
            assert not stack or holds(stack[-1], event)
            event["depth"] = len(stack)
            stack.append(event)

    def counts(self):
        return Counter(event["name"] for event in self.ranges)

    def named(self, name):
        return [event for event in self.ranges if event["name"] == name]

    def only(self, name):
        (event,) = self.named(name)
        return event


def names(events):
    return [event["name"] for event in events]


def in_private_mounts(script, env=None):
    """Words that run a command after `script` has changed the mounts that it alone sees."""
    words = ["unshare", "--map-root-user", "--mount", "sh", "-c", f'{script} && exec "$@"', "sh"]
    if not shutil.which("unshare") or run(*words, "true", env=env, status=None).returncode:
        pytest.skip("mounting needs root or user namespaces")
    return words
