"""rangegen's own calls, as rangegen-trace records them."""

import pytest
from tracing import needs_payloads, needs_tracer, record

from support.program import Project

pytestmark = needs_tracer

SPEC = """
defaults: {domain: engine}
enums: {op: {values: [sum, max]}}
ranges:
  acquire: {label: Acquire GPU, color: "#76b900", category: scheduling}
  copy: {label: "Copy {direction}", payload: {direction: string, bytes: size, op: op}}
  query: {payload: {id: uint64, cost: double}, end_payload: {rows: int64, state: string}}
  api: {label: "{function}", domain: ""}
  probe: {batch: true}
marks:
  spill: {payload: {bytes: size}}
counters:
  depth: {type: int64, unit: tasks}
"""

MAIN = """
rangegen_name_thread("the main thread of the program");
RANGE_API();
{
    RANGE_ACQUIRE();
    RANGE_COPY("h2d", 4096, 1);
    for (int i = 0; i < 1000; i++) {
        RANGE_PROBE();
    }
    MARK_SPILL(64);
    COUNTER_DEPTH(3);
}
RANGE_QUERY_PUSH(1, 0.5);
RANGE_QUERY_POP(10, "done");
RANGE_QUERY_END(RANGE_QUERY_START(2, 1.5), 20, "failed");
"""


@pytest.fixture(scope="module", name="trace")
def traced_program(tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")
    return record(folder, Project(folder, SPEC).build(MAIN))


def test_ranges_arrive_nested_with_their_looks(trace):
    assert [(e["name"], e["cat"], e["depth"]) for e in trace.ranges] == [
        ("main", "NVTX", 0), ("Acquire GPU", "engine", 1), ("Copy h2d", "engine", 2),
        *[("probe", "engine", 3)] * 1000, ("query", "engine", 1)]
    acquire = trace.only("Acquire GPU")
    assert (acquire["color"], acquire["args"]) == ("#76b900", {"category": "scheduling"})
    assert trace.threads[acquire["tid"]] == "the main thread of the program"


@needs_payloads
def test_fields_and_counters_arrive_typed(trace):
    assert trace.only("Copy h2d")["args"] == {"direction": "h2d", "bytes": 4096, "op": "max"}
    assert trace.only("query")["args"] == {"id": 1, "cost": 0.5, "rows": 10, "state": "done"}
    assert (trace.marks[0]["name"], trace.marks[0]["args"]) == ("spill", {"value": 64})
    assert [(e["name"], e["args"]) for e in trace.samples] == [("depth", {"tasks": 3})]
    # The runtime may send the end fields of a start/end range in a mark of the same name.
    fields = [item for e in trace.spans + trace.marks[1:] for item in e["args"].items()]
    assert fields == [("id", 2), ("cost", 1.5), ("rows", 20), ("state", "failed")]
