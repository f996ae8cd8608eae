"""The small samples: what each prints, and what a tool receives from it."""

import pytest

from support import BUILD, run


def test_timers_count_with_and_without_a_tool(sample, record):
    got = record("timers")
    assert got.outline() == ["push Read batch", "pop", "push Sort batch", "pop",
                             "push Verify batch", "pop"] * 3
    assert [event.color for event in got.of("push")[:3]] == [0xFF0000FF, 0xFF008000, 0xFFFFA500]
    for output in got.stdout, run(sample("timers")).stdout:
        metrics = {name: int(count) for name, count, _ in map(str.split, output.splitlines())}
        assert list(metrics) == ["read", "sort", "verify"] and all(metrics.values())


def test_each_plugin_has_its_own_domain_and_categories(record):
    got = record("plugin_domains")
    tasks = [("arrays", "create", "iota"), ("arrays", "reorder", "reverse"),
             ("statistics", "scan", "running total")]
    assert [(e.domain, e.category, e.text) for e in got.of("push")] == [
        ("runtime", "", "step 0"), *tasks, ("runtime", "", "step 1"), *tasks]
    assert [e.domain for e in got.of("pop")] == ["arrays", "arrays", "statistics", "runtime"] * 2
    assert got.stdout == "total 5000050000\n"


def test_each_plugin_has_a_switch(record):
    got = record("plugin_domains", env={"RANGEGEN_FILTER": "-statistics"})
    assert {event.domain for event in got.events} == {"runtime", "arrays"}


def test_requests_end_on_another_thread(record):
    got = record("async_requests")
    starts, ends = got.of("start"), got.of("end")
    assert [(e.domain, e.category, e.text) for e in starts] == [
        ("Server", "sessions", f"Request: {text}") for text in ("1000", "many", "100000")]
    assert [e.id for e in ends] == [e.id for e in starts]
    assert [(e.category, e.text) for e in got.of("push")] == [
        ("debug timers", "count_primes (main.c)")] * 2
    assert "rejected" in [event.text for event in got.of("mark")]
    assert {e.id: e.text for e in got.of("thread")} == {
        starts[0].thread: "listener", ends[0].thread: "executor of queued requests"}
    assert "reporting GPU" in [getattr(call, "text", "") for call in got.calls]


def test_requests_are_answered_with_everything_compiled_out(sample, record):
    got = record("async_requests_off")
    assert got.calls == []
    assert got.stdout == "168 primes below 1000\n9592 primes below 100000\n"
    program = sample("async_requests_off").read_bytes()
    assert b"NVTX_INJECTION" not in program and b"debug timers" not in program


def test_payloads_reach_nvtx_as_schemas(record):
    got = record("typed_payloads")
    assert got.stdout == "first 12, last 1026\n"
    if not got.of("schema") and got.of("mark"):
        pytest.skip("these NVTX headers have no schemas")
    size = "Message size [bytes]"
    assert [(event.text, event.fields) for event in got.of("push")] == [
        ("AllReduce", {size: 4096, "Reduction": "max"}), ("Broadcast", {size: 4096, "Root": 3}),
        ("AllReduce", {size: 1024, "Reduction": "sum"}), ("Broadcast", {size: 1024, "Root": 3})]


def test_payloads_reach_roctx_as_text(sample):
    done = run(sample("typed_payloads"),
               env={"RANGEGEN_ROCTX": 1, "LD_LIBRARY_PATH": BUILD / "tools" / "roctx"})
    assert done.stdout.splitlines()[:4] == [
        "push Collectives: AllReduce (Message size [bytes]=4096, Reduction=max)",
        "push Collectives: Broadcast (Message size [bytes]=4096, Root=3)", "pop", "pop"]


@pytest.mark.parametrize("name, level", [("verbose_levels", "trace"), ("verbose_levels_on", "normal")])
def test_verbose_detail_that_is_off_is_not_even_computed(record, name, level):
    got = record(name, env={"RANGEGEN_VERBOSITY": level})
    assert got.outline() == ["push shuffle", "pop"]
    assert got.stdout == "600 keys in partition 0, 0 surveys\n"


def test_verbose_detail_is_there_on_request(record):
    got = record("verbose_levels_on")
    assert [(event.text, event.value) for event in got.events if event.call != "pop"] == [
        ("shuffle", None), ("insert_chunk", 700), ("imbalance", 300), ("insert_chunk", 700),
        ("imbalance", 600)]
