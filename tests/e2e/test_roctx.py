"""The ROCTx back end, against tests/tools/roctx_mock.c."""

import pytest
from support import BUILD, run

NEW, OLD = BUILD / "tools" / "roctx", BUILD / "tools" / "roctx_old"
ASKED = {"RANGEGEN_ROCTX": 1, "LD_LIBRARY_PATH": NEW}
PRELOADED = {"LD_PRELOAD": NEW / "librocprofiler-sdk-roctx.so.1", "ASAN_OPTIONS": "verify_asan_link_order=0"}
EVENTS = [
    "push outer", "push comms: all_reduce (Message size [bytes]=64, op=product)", "pop", "pop",
    "push Query Engine: Copy up (bytes=8, direction=up)", "pop",
    "start 0 Query Engine: query (id=7)", "mark Query Engine: query (rows=3)", "stop 0",
    "push Query Engine: scan", "mark Query Engine: scan (rows=1, note=ok)", "pop",
    "mark Query Engine: spill (bytes=2)", "mark Query Engine: queue_depth (value=5)", "mark comms: own text"]
NAMES = ["thread a long name for a thread", "device 2 gpu", "stream 0x20 copies"]


@pytest.fixture(scope="module")
def program(project):
    return project.build("""
        rangegen_name_thread("a long name for a thread");
        rangegen_name_cuda_device(2, "gpu"); rangegen_name_cuda_stream((void *)0x20, "copies");
        rangegen_name_cuda_event((void *)0x30, "ROCTx has no such names");
        { RANGE_OUTER(); RANGE_ALL_REDUCE(64, 1); }
        { RANGE_COPY(8, "up"); }
        range_query_handle q = RANGE_QUERY_START(7); RANGE_QUERY_END(q, 3);
        { RANGE_SCAN(); RANGE_SCAN_RESULT(1, "ok"); }
        MARK_SPILL(2); COUNTER_QUEUE_DEPTH(5); rangegen_mark(RANGE_SEND_ID, "own text");""")


@pytest.mark.parametrize("env, expected", [
    (ASKED, NAMES + EVENTS),
    ({**ASKED, "LD_LIBRARY_PATH": OLD}, EVENTS),
    ({**PRELOADED, "ROCPROF_MARKER_API_TRACE": 1, "LD_LIBRARY_PATH": OLD}, NAMES + EVENTS),
    (PRELOADED, []),
    ({**PRELOADED, "ROCPROF_MARKER_API_TRACE": 1, "RANGEGEN_ROCTX": 0}, []),
], ids=["on request", "older library", "under rocprofv3", "not asked for", "refused"])
def test_roctx_is_used_when_it_is_asked_for(program, env, expected):
    done = run(program, env=env)
    assert (done.stdout.splitlines(), done.stderr) == (expected, "")


def test_roctx_nvtx_and_the_check_work_together(program, record):
    alone = record(program)
    together = record(program, env={**ASKED, "RANGEGEN_CHECK": "abort"})
    assert together.stdout.splitlines() == NAMES + EVENTS
    assert together.outline() == alone.outline() != []
    assert together.of("end")[0].id == together.of("start")[0].id


def test_a_domain_that_the_nvtx_tool_excludes_still_reaches_roctx(program, record, schemas):
    got = record(program, mode="nsys", env={**ASKED, "RECORDER_EXCLUDE": "comms"})
    assert got.stdout.splitlines() == NAMES + EVENTS
    assert {event.domain for event in got.events} == {"", "Query Engine"}


def test_ranges_that_overlap_are_split_on_the_one_stack(project):
    done = run(project.build("""
        RANGE_OUTER_PUSH(); RANGE_SEND_PUSH(); RANGE_COPY_PUSH(1, "up");
        RANGE_OUTER_POP(); RANGE_INNER_POP(); RANGE_COPY_POP(); RANGE_SEND_POP();"""), env=ASKED)
    inner = ["push comms: send", "push Query Engine: Copy up (bytes=1, direction=up)"]
    assert done.stdout.splitlines() == ["push outer", *inner, "pop", "pop", "pop", *inner, "pop", "pop"]
