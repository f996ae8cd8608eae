"""What hand-written NVTX calls become in the trace."""

import random
import re
from decimal import Decimal
from pathlib import Path

import pytest
from tracing import (CALLS, PAYLOADS, end, in_private_mounts, names, needs_payloads, needs_tracer,
                     record)

from support import CC, NVTX_INCLUDE, SANITIZE, run

pytestmark = needs_tracer


def test_every_form_of_call_is_recorded(tmp_path):
    trace = record(tmp_path, CALLS, "forms")
    assert [(e["name"], e["depth"], e["cat"]) for e in trace.ranges] == [
        ("narrow", 0, "NVTX"), ("wide é😀", 1, "NVTX"), ("ex", 2, "NVTX")]
    assert names(trace.marks) == ["narrow", "wide", "ex", "", ""]
    assert names(trace.spans) == ["narrow", "wide", "wide ex"]
    assert trace.only("ex")["ts"] < trace.marks[0]["ts"] < end(trace.only("ex"))
    assert list(trace.processes.values()) == ["tracer_calls"]
    assert "6 ranges, 5 marks, 0 counter samples" in trace.stderr


def test_domains_categories_and_colors_are_kept(tmp_path):
    trace = record(tmp_path, CALLS, "looks")
    assert [(e["name"], e["cat"], e["args"]["category"], e["color"])
            for e in trace.ranges + trace.marks] == [
        ("work", "engine", "memory", "#76b900"), ("work", "engine", "memory", "#76b900"),
        ("work", "engine", "memory", "#ff0000"), ("work", "engine", 7, "#ff0000"),
        ("work", "storage", "named late", "#ff0000"), ("work", "NVTX", "global", "#ff0000"),
        ("work", "engine", "memory", "#ff0000")]
    assert trace.ranges[2]["cname"] == "terrible"  # chrome://tracing's red.


def test_thousands_of_registered_labels_keep_their_order(tmp_path):
    trace = record(tmp_path, CALLS, "many_labels")
    assert names(trace.ranges) == [f"label {i}" for i in range(3000)] * 2
    table = trace.stderr.splitlines()[2:]
    assert len(table) == 16 and table[-1].endswith("(all others)")
    assert sum(int(row.split()[2]) for row in table) == 6000


def test_classic_payloads_are_exact(tmp_path):
    assert [mark["args"]["value"] for mark in record(tmp_path, CALLS, "numbers").marks] == [
        2**64 - 1, -(2**63), 2**32 - 1, -5, Decimal("0.1"), Decimal("0.30000000000000004"),
        "nan", "-inf"]


def test_ranges_that_cross_another_domain_get_their_own_row(tmp_path):
    trace = record(tmp_path, CALLS, "overlap")
    assert [(e["name"], trace.threads[e["tid"]], e["depth"]) for e in trace.ranges] == [
        ("outer", "main", 0), ("a", "main (first)", 0), ("a inner", "main (first)", 1),
        ("b", "main", 1), ("nested", "main", 2)]
    assert trace.only("b")["ts"] < end(trace.only("a")) < end(trace.only("b"))


def test_start_end_ranges_cross_threads(tmp_path):
    trace = record(tmp_path, CALLS, "spans")
    other = "a thread name that is longer than the kernel allows"
    assert [(e["name"], trace.threads[e["tid"]], trace.threads[trace.span_ends[e["id"]]["tid"]],
             e["args"]) for e in trace.spans] == [
        ("never ended", "main", "main", {"unfinished": True}),
        ("there", "main", other, {}), ("back", other, "main", {})]


def test_a_thread_with_no_nvtx_name_gets_its_last_name_in_the_kernel(tmp_path):
    trace = record(tmp_path, CALLS, "kernel_names")
    assert [trace.threads[e["tid"]] for e in trace.ranges] == ["boss", "decoder", "chosen"]


def assert_true_duration(trace):
    least, most = map(float, trace.stdout.split())
    assert least * 0.999 <= trace.only("sleep")["dur"] <= most * 1.001


def test_durations_agree_with_the_programs_clock(tmp_path):
    trace = record(tmp_path, CALLS, "duration", 50)
    assert_true_duration(trace)
    heading, first, second = trace.stderr.splitlines()[1:]
    assert heading.split() == ["Total", "Count", "Mean", "Max", "Range"]
    total, unit, count, *_, label = first.split()
    assert (count, label, second.split()[-1]) == ("1", "sleep", "first")
    microseconds = float(total) * {"ms": 1e3, "s": 1e6}[unit]
    assert microseconds == pytest.approx(float(trace.only("sleep")["dur"]), rel=0.01)


def test_durations_hold_where_the_cycle_counter_is_not_trusted(tmp_path):
    hidden = in_private_mounts("mount -t tmpfs none /sys/devices/system/clocksource")
    assert_true_duration(record(tmp_path, CALLS, "duration", 50, before=hidden))


def record_strings(folder, strings):
    raw = b"".join(string + b"\0" for string in strings)
    return record(folder, CALLS, "strings", input=raw.decode("utf-8", "surrogateescape"))


def test_hostile_text_stays_text(tmp_path):
    texts = ['"},{"ph":"X', "back\\slash\\", "%s%n", "\x1b[2J\x07", "\x9b2J", "é漢😀\u2028",
             "\x7f", "".join(map(chr, range(1, 32))), "é" * 200_000, "line\nbreak"]
    trace = record_strings(tmp_path, [text.encode() for text in texts])
    assert names(trace.marks) == texts
    assert [(e["name"], e["cat"], e["args"]["category"]) for e in trace.ranges] == [
        (text, text, text) for text in texts]
    assert list(trace.threads.values()) == texts[-1:]
    assert not re.search(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\udc80-\udcff]", trace.stderr)
    assert "\\x1b[2J" in trace.stderr and len(trace.stderr) < 3000


def test_invalid_text_is_replaced_and_the_rest_kept(tmp_path):
    pieces = [b"a", b'"', "é".encode(), "😀".encode(), b"\xff", b"\x80", b"\xc0\xaf",
              b"\xe2\x82", b"\xed\xa0\x80", b"\xf4\x90\x80\x80", b"\xf8\x88\x80\x80\x80",
              b"x" * 250]
    generator = random.Random(1)
    strings = pieces + [b"".join(generator.choices(pieces, k=6)) for _ in range(300)]
    trace = record_strings(tmp_path, strings)

    def merged(text):
        return re.sub("\ufffd+", "\ufffd", text)

    expected = [merged(string.decode("utf-8", "replace")) for string in strings]
    assert [merged(name) for name in names(trace.marks)] == expected
    assert [merged(name) for name in names(trace.ranges)] == expected
    assert names(trace.spans) == ["a\ufffd\ufffd\ufffdz"]


def test_the_cpp_interface_is_recorded(tmp_path):
    if not Path(NVTX_INCLUDE, "nvtx3", "nvtx3.hpp").exists():
        pytest.skip("these NVTX headers have no nvtx3.hpp")
    program = tmp_path / "scoped"
    run(CC, *SANITIZE, "-isystem", NVTX_INCLUDE, Path(__file__).with_name("scoped.cpp"),
        "-o", program, "-lstdc++", "-ldl")
    assert [(e["name"], e["cat"], e["depth"], e.get("color"), e["args"])
            for e in record(tmp_path, program).ranges] == [
        ("compute", "library", 0, None, {}),
        ("inner", "library", 1, "#010203", {"value": 7, "category": "math"})]


FIELDS = {
    "scalars": {
        "natural": {"a": -8, "b": 2**64 - 1, "c": -16, "d": 1.5, "e": 255, "f": Decimal("1e300"),
                    "g": "0xbeef", "h": 42},
        "cut short": {"a": -8, "b": 2**64 - 1},
        "unknown schema": {},
        "predefined": {"value": -8},
        "raw": {"value": "01ff"}},
    "layouts": {
        "packed": {"a": 1, "b": 2, "c": 3},
        "explicit": {"a": 1, "c": 3},
        "nested": {"x": 1, "x #2": 2, "y": 3, "shape": [4, -5, 6]}},
    "strings": {
        "fixed": {"full": "full", "padded": "pad", '"pointer"': '"\\\n\ufffd', "null": "0x0",
                  "handle": "kept"},
        "varying": {"first": "hello", "empty": "", "length": 3, "counted": "abc", "after": 7},
        "unterminated": {"first": "hel"}},
    "enums": {
        "named": {"wide": "sum", "narrow": "none", "mode": "write"},
        "unnamed": {"wide": -7, "narrow": 9, "mode": ["read", "write", 8]}},
}


@needs_payloads
@pytest.mark.parametrize("scenario", FIELDS)
def test_payload_fields_become_args(tmp_path, scenario):
    marks = record(tmp_path, PAYLOADS, scenario).marks
    assert {mark["name"]: mark["args"] for mark in marks} == FIELDS[scenario]


@needs_payloads
def test_payload_calls_carry_their_own_label_and_end_fields(tmp_path):
    trace = record(tmp_path, PAYLOADS, "payload_calls")
    args = {"rows": 1, "rows #2": 2, "category": 3, "category #2": 4}
    for events in trace.marks, trace.ranges, trace.spans:
        assert [(e["name"], e["color"], e["args"]) for e in events] == [
            ("from a payload", "#102030", args)]


@needs_payloads
def test_counters_are_graphs(tmp_path):
    trace = record(tmp_path, PAYLOADS, "counters")
    assert [(e["name"], e["id"], e["args"]) for e in trace.samples] == [
        ("depth", "data", {"items": -3}), ("load", "data", {"value": 0.25}),
        ("pool", "data", {"used": 1, "free": 2}), ("pool", "data", {"used": 0, "free": 0})]
    assert [(e["name"], e["args"]) for e in trace.marks] == [("load", {"value": "nan"})]
