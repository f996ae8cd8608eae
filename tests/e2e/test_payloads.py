"""Fields, marks and counters: as schemas, in the classic slot, and as text."""

import pytest

EVERY_TYPE = """RANGE_EVERY_TYPE(-128, "one", -32768, INT32_MIN, INT64_MIN, 255, 65535, "two",
    UINT32_MAX, UINT64_MAX, -7, 12345, 1.5f, -2.25e100, true, (void *)0x1234, 5000000000, 2);"""


def test_every_type_arrives(project, record, language, schemas):
    assert record(project.build(EVERY_TYPE, language=language)).events[0].fields == dict(
        a=-128, s="one", b=-32768, c=-2**31, d=-2**63, e=255, f=65535, t="two", g=2**32 - 1,
        h=2**64 - 1, i=-7, j=12345, k=1.5, l=-2.25e100, m=1, n=0x1234, o="high", p="max")


def test_without_schemas_every_type_arrives_as_text(project, record):
    assert record(project.build(EVERY_TYPE), mode="cupti").outline() == [
        "push every_type",
        "mark every_type (a=-128, s=one, b=-32768, c=-2147483648, d=-9223372036854775808, e=255,"
        " f=65535, t=two, g=4294967295, h=18446744073709551615, i=-7, j=12345, k=1.5, l=-2.25e+100,"
        " m=true, n=0x1234, o=high, p=max)", "pop"]


@pytest.mark.parametrize("mode", ["", "cupti"])
def test_a_single_number_goes_in_the_classic_slot(project, record, mode):
    got = record(project.build("RANGE_SIGNED(-4); RANGE_REAL(0.5f); RANGE_FLAG(1L << 40); MARK_SPILL(SIZE_MAX);"), mode=mode)
    assert [e.value for e in got.events[:4]] == [-4, 0.5, 1, 2**64 - 1]


def test_field_labels_and_docstrings_are_in_the_schema(project, record, schemas):
    schema, = record(project.build("RANGE_ALL_REDUCE(1, 0);")).of("schema")
    assert [(e.text, e.description) for e in schema.entries] == [
        ("Message size [bytes]", "Per rank."), ("op", "")]


def test_an_enum_takes_the_callers_own_and_shows_unknown_values_as_numbers(project, record, schemas):
    program = project.build(language="cpp", before="enum class Op : char { product = 1 }; enum Old { sum };", main="""
        MARK_RETRY(Op::product, ""); MARK_RETRY(sum, ""); MARK_RETRY(77UL, ""); MARK_RETRY(-9, "");
        RANGE_EVERY_TYPE(0, "", 0, 0, 0, 0, 0, "", 0, 0, 0, 0, 0, 0, 0, 0, 40, 3);
        range_all_reduce_push(0, Op::product); range_all_reduce_pop();""")
    got = record(program)
    assert [e.fields["op"] for e in got.of("mark")] == ["product", "sum", 77, -9]
    both, function = (e.fields for e in got.of("push"))
    assert (both["o"], both["p"], function["op"]) == ("first", 3, "product")
    assert record(program, mode="cupti").outline()[2:4] == [
        "mark retry (op=77, why=)", "mark retry (op=-9, why=)"]


def test_a_null_string_is_safe_and_a_long_one_is_cut_between_characters(project, record, schemas):
    got = record(project.build(f"""
        {{ RANGE_COPY(0, NULL); }} {{ RANGE_COPY(0, "{'x' * 255}"); }} {{ RANGE_COPY(0, "x{'€' * 200}"); }}
        {{ RANGE_COPY(0, "%s%n\\377fn"); }}"""))
    expected = ["(null)", "x" * 255, "x" + "€" * 84, "%s%n\udcfffn"]
    assert [(e.text, e.fields["direction"]) for e in got.of("push")] == [
        (f"Copy {text}", text) for text in expected]


RESULTS = """
    { RANGE_SCAN(); char note[] = "kept"; RANGE_SCAN_RESULT(1, "lost"); RANGE_SCAN_RESULT(2, note); note[0] = 'X';
      { RANGE_SCAN(); RANGE_SCAN_RESULT(3, NULL); } }
    { RANGE_SCAN(); }
    RANGE_SCAN_PUSH(); RANGE_SCAN_POP(4, "popped");"""


def test_a_result_binds_to_the_innermost_block_and_copies_strings(project, record, language, schemas):
    assert [e.fields for e in record(project.build(RESULTS, language=language)).of("pop")] == [
        {"rows": 3, "note": "(null)"}, {"rows": 2, "note": "kept"}, {}, {"rows": 4, "note": "popped"}]


def test_an_end_payload_is_a_mark_where_a_pop_cannot_carry_it(project, record, schemas):
    program = project.build('RANGE_SCAN_PUSH(); RANGE_SCAN_POP(4, "x");')
    got = record(program, mode="nopop")
    assert got.outline() == ["push scan", "mark scan", "pop"]
    assert got.events[1].fields == {"rows": 4, "note": "x"}
    assert record(program, mode="cupti").outline() == ["push scan", "mark scan (rows=4, note=x)", "pop"]


def test_the_end_payload_of_a_handle_is_a_mark_before_its_end(project, record):
    got = record(project.build("range_query_handle q = RANGE_QUERY_START(9); RANGE_QUERY_END(q, -3);"))
    assert [(e.call, e.value) for e in got.events] == [("start", 9), ("mark", -3), ("end", None)]


COUNTERS = "COUNTER_QUEUE_DEPTH(-2); COUNTER_LOAD(0.75); COUNTER_QUEUE_DEPTH(3);"
SAMPLES = [("queue_depth", -2), ("Load factor", 0.75), ("queue_depth", 3)]


def test_counters_have_their_unit_and_docstring(project, record, language, schemas):
    got = record(project.build(COUNTERS, language=language))
    assert [(e.text, e.value) for e in got.of("sample")] == SAMPLES
    assert [(c.unit, c.description) for c in got.of("counter")] == [("tasks", "Tasks that wait."), ("", "")]


def test_without_counters_samples_are_marks(project, record):
    assert [(e.text, e.value) for e in record(project.build(COUNTERS), mode="cupti").of("mark")] == SAMPLES
