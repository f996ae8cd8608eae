"""rangegen check keeps a committed reference and the sources true to the spec."""

import pytest
from specs import write
from support import RANGEGEN, run

SPEC = "ranges:\n  - {name: load, docstring: Reads it.}\n"


@pytest.fixture
def project(tmp_path):
    run(RANGEGEN, "generate", write(tmp_path, SPEC), "--name", "other", "-o", tmp_path)
    return tmp_path


def check(folder, *options, status):
    return run(RANGEGEN, "check", "ranges.yaml", *options, cwd=folder, status=status).stderr


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_a_current_reference_passes(project, line_end):
    write(project, (project / "other.md").read_bytes().replace(b"\n", line_end), "other.md")
    assert check(project, "--docs", "other.md", status=0) == ""


def test_a_stale_reference_fails_at_its_line_and_is_left_alone(project):
    before = (project / "other.md").read_text()
    write(project, SPEC.replace("Reads", "Loads"))
    line = before.splitlines().index("Reads it.") + 1
    assert check(project, "--docs", "other.md", status=1).startswith(f"other.md:{line}:1: error: ")
    assert (project / "other.md").read_text() == before


@pytest.mark.parametrize("edit", [
    lambda t: t + "more", lambda t: t[:-1], lambda t: "", lambda t: t * 3])
def test_an_edited_reference_fails(project, edit):
    write(project, edit((project / "other.md").read_text()), "other.md")
    assert "stale" in check(project, "--docs", "other.md", status=1)


@pytest.mark.parametrize("option", ["--docs", "--sources"])
def test_a_missing_path_is_an_io_error(project, option):
    assert 'error: cannot read "absent"' in check(project, option, "absent", status=2)


@pytest.mark.parametrize("source", [
    "RANGE_LOAD();", "RANGE_LOAD_TIMED(&ns);", "helper(RANGE_LOAD_ID);", "range_load_push();",
    "f('\"', 1'000, \"//\\\\\"); RANGE_LOAD();", "#error don't\nRANGE_LOAD();",
])
def test_any_call_form_is_a_use(project, source):
    write(project / "src", source, "deep.cu")
    assert check(project, "--strict", "--sources", ".", status=0) == ""


@pytest.mark.parametrize("source", [
    "// RANGE_LOAD();", "/* a\nRANGE_LOAD(); */", 'puts("\\" RANGE_LOAD()");',
    'R"x(\nRANGE_LOAD(); )" )x"', "RANGE_LOADER();", "MY_RANGE_LOAD();", "int range_load;",
])
def test_comments_strings_lookalikes_and_generated_files_are_no_use(project, source):
    write(project, source, "app.cpp")
    write(project / ".cache", "RANGE_LOAD();", "old.c")
    (project / "loop").symlink_to(".")
    message = 'ranges.yaml:2:12: warning: range "load" is unused'
    assert check(project, "--sources", ".", status=0).startswith(message)
    check(project, "--sources", ".", "--strict", status=1)


def test_uses_add_up_over_paths_and_a_named_file_may_have_any_extension(tmp_path):
    write(tmp_path, "{prefix: p, ranges: [a, a_b], marks: [a], counters: [a]}")
    write(tmp_path / "one", "P_RANGE_A_B();", "x.c")
    write(tmp_path, "P_COUNTER_A(1);", "template.txt")
    stderr = check(tmp_path, "--sources", "one", "--sources", "template.txt", status=0)
    assert [line.split()[-1] for line in stderr.splitlines() if "unused" in line] == [
        "P_RANGE_A", "P_MARK_A"]


def test_a_generated_file_under_a_licence_header_is_no_use(project):
    header = "// SPDX-License-Identifier: MIT\n\n/* Copyright */\n"
    write(project, header + (project / "other.h").read_text(), "other.h")
    assert 'range "load" is unused' in check(project, "--sources", ".", status=0)
    write(project, header + "RANGE_LOAD();", "app.c")
    assert check(project, "--sources", ".", status=0) == ""
