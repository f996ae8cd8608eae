"""The main sample, under each tool."""

import re
import sys
from collections import Counter, defaultdict

from support import ROOT, nsys

sys.path.append(str(ROOT / "tests" / "tracer"))
import tracing

NESTING = {
    ("Load table",): 1, ("Wait for workers",): 1, ("Task",): 12, ("Task", "Filter"): 12,
    ("Task", "Acquire GPU"): 12, ("Task", "Copy to_device"): 12, ("Task", "Aggregate"): 12,
    ("Task", "Aggregate", "Sort pass"): 48, ("Task", "Copy to_host"): 12}


def nesting(ranges):
    """Counts each path of labels, given (thread, start, end, label) in order of start."""
    paths, stacks = Counter(), defaultdict(list)
    for thread, start, end, label in ranges:
        stack = stacks[thread]
        while stack and stack[-1][0] <= start:
            stack.pop()
        assert not stack or end <= stack[-1][0], f"{label} outlasts its parent"
        stack.append((end, label))
        paths[tuple(name for _, name in stack)] += 1
    return paths


def test_queries_end_on_a_worker_with_the_rows_that_they_print(record):
    got = record("query_engine")
    starts = {event.id: event for event in got.of("start")}
    assert [event.text for event in starts.values()] == ["Query 0", "Query 1", "Query 2"]
    assert len(got.of("end")) == 3
    assert all(event.thread != starts[event.id].thread for event in got.of("end"))
    printed = [int(rows) for rows in re.findall(r"(\d+) rows", got.stdout)]
    copied = [event.fields["bytes"] for event in got.of("push") if event.text == "Copy to_device"]
    assert sum(copied) == 4 * sum(printed) and printed[0] == 4 << 19


def test_the_tracer_and_nsys_agree_on_labels_counts_and_nesting(sample, tmp_path):
    report = nsys.profile(tmp_path, sample("query_engine"))
    trace = tracing.record(tmp_path, sample("query_engine"))
    of_kind = lambda kind: [event for event in report.events if event.kind == kind]
    by_nsys = nesting((e.thread, e.start, e.end, e.label) for e in of_kind("range"))
    by_tracer = nesting((e["tid"], e["ts"], tracing.end(e), e["name"]) for e in trace.ranges)
    assert by_nsys == by_tracer
    assert {path: by_nsys[path] for path in NESTING} == NESTING
    assert sorted(e.label for e in of_kind("span")) == sorted(tracing.names(trace.spans)) != []
    assert sorted(e.label for e in of_kind("mark")) == sorted(tracing.names(trace.marks)) != []

    wait = report.labelled("Acquire GPU")[0]
    assert (wait.domain, wait.category, wait.color) == ("Query Engine", "scheduling", 0xFFFF0000)
    assert re.fullmatch(r"worker \d", wait.thread_name)


def test_the_tracer_shows_every_range_and_the_queue_draining(sample, tmp_path):
    trace = tracing.record(tmp_path, sample("query_engine"))
    assert trace.counts()["Sort pass"] == NESTING["Task", "Aggregate", "Sort pass"]
    assert sorted(v for e in trace.samples for v in e["args"].values()) == list(range(12))
