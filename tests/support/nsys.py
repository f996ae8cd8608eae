"""Runs a program under the real Nsight Systems and reads back its NVTX events."""

import json
import os
import re
import sqlite3
from types import SimpleNamespace

import pytest

from . import SANITIZE, missing, need, run

KINDS = {59: "range", 60: "span", 34: "mark"}
SLOTS = ["int64Value", "uint64Value", "int32Value", "uint32Value", "floatValue", "doubleValue"]


def find(year=None):
    """The current nsys, or an older one."""
    if SANITIZE:
        pytest.skip("nsys preloads libraries that the sanitizers cannot run with")
    if year:
        return os.environ.get(f"NSYS_{year}") or missing(f"NSYS_{year} does not name an nsys {year}.3")
    return os.environ.get("NSYS") or need("nsys")


def takes_batches():
    """Whether the current nsys is 2026.1 or later, which Nsight Systems' own packages call 2025.6."""
    version = re.search(r"(\d{4})\.(\d+)", run(find(), "--version").stdout)
    return tuple(map(int, version.groups())) >= (2025, 6)


def profile(folder, *command, options=(), env=None, nsys=None, traces="nvtx"):
    """Returns the Report of a run. The SQLite export is left in folder/report.sqlite."""
    nsys = nsys or find()
    base = folder / "report"
    done = run(nsys, "profile", "-t", traces, "-s", "none", "--cpuctxsw=none", "-f", "true",
               "-o", base, *options, *command, env=env)
    with_json = "--include-json" in run(nsys, "export", "--help", status=None).stdout
    run(nsys, "export", "-t", "sqlite", "-f", "true", "-o", f"{base}.sqlite",
        *(["--include-json", "true"] if with_json else []), f"{base}.nsys-rep")
    return Report(f"{base}.sqlite", done.stdout)


class Report:
    def __init__(self, path, stdout):
        self.stdout = stdout
        self.db = sqlite3.connect(path)
        self.db.row_factory = sqlite3.Row
        self.db.text_factory = lambda raw: raw.decode("utf-8", "surrogateescape")
        rows = []
        if self.db.execute("SELECT 1 FROM sqlite_master WHERE name = 'NVTX_EVENTS'").fetchone():
            rows = self.db.execute(
                "SELECT e.*, coalesce(s.value, e.text) AS label, e.globalTid >> 24 AS process"
                " FROM NVTX_EVENTS e LEFT JOIN StringIds s ON s.id = e.textId"
                " ORDER BY e.start, e.end DESC").fetchall()

        def names(event_type, *key):
            return {tuple(r[k] for k in key): r["label"] for r in rows
                    if r["eventType"] == event_type}

        domains = names(75, "process", "domainId")
        categories = names(33, "process", "domainId", "category")
        threads = names(39, "globalTid")
        self.events = [
            SimpleNamespace(
                kind=KINDS[r["eventType"]], label=r["label"], start=r["start"], end=r["end"],
                domain=domains.get((r["process"], r["domainId"]), ""),
                category=categories.get((r["process"], r["domainId"], r["category"]), ""),
                color=r["color"] and r["color"] & 0xFFFFFFFF,
                thread=r["globalTid"] & 0xFFFFFF,
                thread_name=threads.get((r["globalTid"],)),
                end_thread=r["endGlobalTid"] and r["endGlobalTid"] & 0xFFFFFF,
                value=next((r[slot] for slot in SLOTS if r[slot] is not None), None),
                fields=json.loads(r["jsonText"], strict=False) if r["jsonText"] else None)
            for r in rows if r["eventType"] in KINDS]

    def labelled(self, label):
        return [event for event in self.events if event.label == label]
