"""The reference's commands and the report script, under the real Nsight Systems."""

import json
import re
import sqlite3

import pytest
from specs import AWKWARD, Page, as_label, generate
from support import NVTX_INCLUDE, need, nsys, run
from support.program import Project


def build(folder, spec, body):
    """Builds folder/out/app, whose main function has this body."""
    nsys.find()
    if not NVTX_INCLUDE:
        pytest.skip("the runtime was built without NVTX")
    out = generate(folder, spec)
    levels = ("-DRANGES_MAX_VERBOSITY=2", "-DRANGES_DEFAULT_VERBOSITY=0")
    project = Project(out, (folder / "ranges.yaml").read_text())
    project.build(body, defines=levels).rename(out / "app")
    return out


CAPTURES = {
    "plain": ({"label": "Acquire GPU"}, "", {}),
    "awkward": ({"label": "-it's a@b, $(c) [e]/f\\g", "domain": "x@y z", "verbosity": 1}, "", {}),
    "escaped, in no domain": ({"label": "a@b\\c"}, "", {}),
    "call site": ({"label": "in {function}", "domain": "d"}, "", {"{function}": "main"}),
    "field": ({"label": "Tile {n}", "payload": {"n": "int"}, "domain": "d"}, "7", {"{n}": "7"}),
}


@pytest.mark.parametrize("case", CAPTURES)
def test_the_printed_command_captures_its_range(case, tmp_path):
    keys, arguments, fill = CAPTURES[case]
    out = build(tmp_path, {"ranges": {"it": keys}, "marks": ["before", "inside", "after"]},
                f"MARK_BEFORE(); {{ RANGE_IT({arguments}); MARK_INSIDE(); }} MARK_AFTER();")
    command, = Page(out / "ranges.md").commands("nsys")
    for placeholder, value in fill.items():
        command = command.replace(placeholder, value)
    # The function adds what a machine with no GPU needs, and names the report.
    shell = 'nsys() { shift; "$TOOL" profile -t nvtx -s none --cpuctxsw=none -o r "$@"; }\n'
    run(need("bash"), "-c", shell + command, cwd=out, env={"TOOL": nsys.find()}, status=None)
    run(nsys.find(), "export", "-t", "sqlite", "r.nsys-rep", cwd=out)
    marks = sqlite3.connect(out / "r.sqlite").execute(
        "SELECT value FROM NVTX_EVENTS JOIN StringIds ON id = textId WHERE eventType = 34")
    assert {"before", "inside"} & {label for label, in marks} == {"inside"}


def summary(folder):
    """The rows that the generated script gives for the profile in this folder."""
    run(nsys.find(), "stats", "--report", "ranges_summary", "--format", "json", "--output", "table",
        "report.sqlite", cwd=folder)
    return json.loads((folder / "table_ranges_summary.json").read_bytes())


def test_the_report_puts_the_spec_beside_the_times(tmp_path):
    spec = {
        "domains": {"d": {"label": "Engine", "categories": {"c": {"label": "Memory"}}}},
        "defaults": {"domain": "d"},
        "ranges": {
            "copy": {"label": "Copy {n} {{B}}", "category": "c",
                     "payload": {"n": "int", "m": "int"}, "docstring": "One\ntransfer."},
            "all": {"label": "Copy all {{B}}", "category": "c", "docstring": "Everything."},
            "api": {"label": "{function}", "docstring": "An entry point."},
            "bare": {"domain": ""},
            "never": {},
            **{f"t{n}": {"label": as_label(text), "docstring": text}
               for n, text in enumerate(AWKWARD)},
        }}
    out = build(tmp_path, spec, """
        for (int i = 0; i < 3; i++) { RANGE_COPY(i, 0); }
        { RANGE_ALL(); }
        { RANGE_API(); }
        RANGE_BARE_END(RANGE_BARE_START());
        { RANGEGEN_RANGE(rangegen_define(&(rangegen_range_info){.domain = "Engine", .name = "x"}),
                         "outside \\xff"); }
        """ + "".join(f"{{ RANGE_T{n}(); }}" for n in range(len(AWKWARD))))
    report = nsys.profile(out, out / "app")
    table = summary(out)
    rows = {row["Name"]: row for row in table}

    def row(name):
        return [rows[name][key] for key in ("Range", "Domain", "Category", "Count", "Docstring")]

    assert row("copy") == ["Copy {n} {{B}}", "Engine", "Memory", 3, "One transfer."]
    assert row("all") == ["Copy all {B}", "Engine", "Memory", 1, "Everything."]
    assert row("api") == ["main", "Engine", "", 1, "An entry point."]
    assert row("bare") == ["bare", "", "", 1, ""]
    assert row("") == ["outside \ufffd", "Engine", "", 1, ""]
    for n, text in enumerate(AWKWARD):
        shown = re.sub(r"[\0-\x1f]", " ", text)
        assert row(f"t{n}") == [shown, "Engine", "", 1, shown.rstrip(" ")]
    assert len(table) == 5 + len(AWKWARD)
    times = [e.end - e.start for n in range(3) for e in report.labelled(f"Copy {n} {{B}}")]
    assert [rows["copy"][f"{key} (ns)"] for key in ("Total Time", "Min", "Max")] == [
        sum(times), min(times), max(times)]


def test_the_report_matches_placeholders_only_to_the_specs_own_events(tmp_path):
    out = build(tmp_path, {"defaults": {"color": "red"}, "ranges": {
        "api": {"label": "{function}"},
        "site": {"label": "{file}:{line}"},
        "copy": {"label": "Copy {n}", "payload": {"n": "int"}}}}, """
        { RANGE_COPY(1); }
        { RANGEGEN_RANGE(RANGE_SITE_ID, NULL); }
        const rangegen_range *foreign = rangegen_define(&(rangegen_range_info){.name = "x"});
        { RANGEGEN_RANGE(foreign, "aten::matmul"); }
        { RANGEGEN_RANGE(foreign, "Copy weights"); }""")
    nsys.profile(out, out / "app")
    assert {row["Range"]: (row["Name"], row["Count"]) for row in summary(out)} == {
        "Copy {n}": ("copy", 1), "site": ("site", 1),
        "aten::matmul": ("", 1), "Copy weights": ("", 1)}
