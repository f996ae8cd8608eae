"""rangegen_add_ranges: when it generates, what its options do, and what it refuses."""

import shutil

import pytest
from projects import GENERATORS, MAIN, SPEC, Project, application, contents, header, pushed

from support import RANGEGEN, nsys, run

GENERATING = "Generating ranges for app_ranges"
AWKWARD = "it's `true` & $HOME.md"
REFERENCE = "app_ranges.rangegen/ranges.md"


@pytest.mark.parametrize("generator", GENERATORS)
def test_it_generates_when_the_spec_or_the_command_changes_and_only_then(tmp_path, prefix, generator):
    prefix = shutil.copytree(prefix, tmp_path / "own prefix")
    project = Project(tmp_path, application()).make(prefixes=[prefix], generator=generator)

    def steps():
        """Whether a build generates and whether it compiles. The next one must do neither."""
        first, second = ((GENERATING in log, "Building" in log) for log in (project.build(), project.build()))
        assert second == (False, False)
        return first

    assert steps() == (False, False)
    project.configure(generator=generator)
    assert steps() == (False, False)
    project.write({"ranges.yaml": SPEC + "# Only a comment.\n"})
    assert steps() == (True, False)
    (prefix / "bin" / "rangegen").touch()
    assert steps() == (True, False)
    project.write({"main.c": MAIN + "\n"})
    assert steps() == (False, True)
    (project.binary / "app_ranges.rangegen" / "ranges.h").unlink()
    assert steps() == (True, True)

    project.edit("ranges.yaml", "label: Work", "label: Toil")
    assert steps() == (True, True)
    assert pushed(project.binary / "app") == ["Toil"]
    project.edit("CMakeLists.txt", "SPEC ranges.yaml", "SPEC ranges.yaml MAX_VERBOSITY verbose")
    assert steps() == (True, True)
    assert pushed(project.binary / "app") == ["Toil", "detail"]

    project.edit("ranges.yaml", "label: Toil", "color: grean")
    for _ in range(2):
        assert "ranges.yaml:2:17: error: unknown color" in project.build(fails=True)


def test_a_new_range_shows_in_nsys_and_in_the_reference(tmp_path, prefix):
    nsys.find()
    project = Project(tmp_path, application()).make(prefixes=[prefix])
    project.edit("main.c", "return", "RANGE_ACQUIRE_GPU(); return")
    assert "RANGE_ACQUIRE_GPU" in project.build(fails=True)

    project.write({"ranges.yaml": SPEC + """\
  acquire_gpu: {label: Acquire GPU, color: red, domain: demo, category: waits, docstring: For a slot.}
"""})
    project.build()
    outer, inner = nsys.profile(tmp_path, project.binary / "app").events
    assert (inner.label, inner.color, inner.domain, inner.category) == (
        "Acquire GPU", 0xFFFF0000, "demo", "waits")
    assert outer.thread == inner.thread and outer.start < inner.start < inner.end < outer.end
    assert "For a slot." in (project.binary / REFERENCE).read_text()


@pytest.mark.parametrize("generator", GENERATORS)
def test_only_the_update_target_writes_the_committed_reference(tmp_path, prefix, generator):
    project = Project(tmp_path, application(options=f"DOCS [[my docs/{AWKWARD}]]"))
    before = contents(project.source)
    project.make(prefixes=[prefix], generator=generator)
    assert "No such file" in project.build("app_ranges_check_docs", fails=True)
    assert contents(project.source) == before

    project.build("app_ranges_update_docs")
    docs = project.source / "my docs" / AWKWARD
    project.build("app_ranges_check_docs")

    project.edit("ranges.yaml", "The work.", "The real work.")
    project.build()
    assert "The real work." not in docs.read_text()
    assert "stale" in project.build("app_ranges_check_docs", fails=True)
    project.build("app_ranges_update_docs")
    assert docs.read_text() == (project.binary / REFERENCE).read_text()
    project.build("clean")
    assert "The real work." in docs.read_text()


def test_strict_makes_a_warning_fail_the_build(tmp_path, prefix):
    project = Project(tmp_path, application() | {"ranges.yaml": "ranges: [work, detail, dust]\n"})
    project.configure(prefixes=[prefix])
    assert "ranges.yaml:1:10: warning" in project.build()
    project.edit("CMakeLists.txt", "SPEC", "STRICT SPEC")
    assert "ranges.yaml:1:10: error" in project.build(fails=True)


@pytest.fixture(scope="module")
def levels(tmp_path_factory, prefix):
    """A program for each choice of levels, from one spec."""
    files = application()
    for name, options in {"off": "MAX_VERBOSITY OFF", "verbose": "MAX_VERBOSITY verbose",
                          "quiet": "MAX_VERBOSITY trace DEFAULT_VERBOSITY normal",
                          "silent": "DEFAULT_VERBOSITY off", "defined": ""}.items():
        files["CMakeLists.txt"] += f"""
            rangegen_add_ranges({name}_ranges SPEC ranges.yaml {options})
            add_executable({name} main.c)
            target_link_libraries({name} PRIVATE {name}_ranges)"""
    files["CMakeLists.txt"] += "\ntarget_compile_definitions(defined_ranges PUBLIC RANGES_MAX_VERBOSITY=2)"
    project = Project(tmp_path_factory.mktemp("levels"), files)
    return project.make("-DCMAKE_BUILD_TYPE=Debug", prefixes=[prefix]).binary


@pytest.mark.parametrize("name, by_default, at_most", [
    ("app", 1, 1), ("off", 0, 0), ("verbose", 2, 2), ("quiet", 1, 3), ("silent", 0, 1), ("defined", 3, 3)])
def test_the_levels_reach_the_program(levels, name, by_default, at_most):
    labels = ["Work", "detail", "dust"]
    assert pushed(levels / name) == labels[:by_default]
    assert pushed(levels / name, env={"RANGEGEN_VERBOSITY": "trace"}) == labels[:at_most]


def test_a_program_with_everything_off_holds_no_runtime(levels):
    assert b"RANGEGEN_FILTER" not in (levels / "off").read_bytes()


@pytest.mark.parametrize("spec_prefix", ["", "prefix: lib\n"], ids=["no prefix", "a prefix"])
def test_a_ceiling_does_not_leak_into_another_spec(tmp_path, prefix, spec_prefix):
    files = application(options="MAX_VERBOSITY verbose")
    files["CMakeLists.txt"] += """
        rangegen_add_ranges(before SPEC a.yaml NAME first MAX_VERBOSITY trace)
        rangegen_add_ranges(after SPEC b.v2.yaml)
        target_link_libraries(app PRIVATE before after)"""
    for name, stem in ("a.yaml", "a"), ("b.v2.yaml", "b"):
        files[name] = spec_prefix + f"""ranges:
          {stem}1: {{verbosity: verbose, docstring: One.}}
          {stem}2: {{verbosity: trace, docstring: Two.}}"""
    calls = "".join(f"{'LIB_' * bool(spec_prefix)}RANGE_{name}();" for name in ("A1", "A2", "B1", "B2"))
    files["main.c"] = '#include "first.h"\n' + MAIN.replace("int main", '#include "b.v2.h"\nint main').replace(
        "return", calls + "return")
    project = Project(tmp_path, files).make(prefixes=[prefix])
    assert pushed(project.binary / "app", env={"RANGEGEN_VERBOSITY": "trace"}) == ["Work", "detail", "a1", "a2"]


def test_the_ceiling_follows_a_change_of_prefix(tmp_path, prefix):
    project = Project(tmp_path, application(options="MAX_VERBOSITY verbose")).make(prefixes=[prefix])
    project.write({"ranges.yaml": "prefix: my\n" + SPEC, "main.c": MAIN.replace("RANGE_", "MY_RANGE_")})
    project.build()
    assert pushed(project.binary / "app") == ["Work", "detail"]


@pytest.mark.parametrize("generator", GENERATORS)
@pytest.mark.parametrize("language, source", [("C", "main.c"), ("CXX", "main.cpp")])
def test_the_spec_may_itself_be_generated(tmp_path, prefix, generator, language, source):
    files = application(languages=language, source=source, setup="""find_package(rangegen REQUIRED)
        add_custom_command(OUTPUT ranges.yaml DEPENDS "${PROJECT_SOURCE_DIR}/ranges.yaml" VERBATIM
            COMMAND "${CMAKE_COMMAND}" -E copy "${PROJECT_SOURCE_DIR}/ranges.yaml" .)""")
    project = Project(tmp_path, files)
    project.edit("CMakeLists.txt", "SPEC ranges.yaml", 'SPEC "${PROJECT_BINARY_DIR}/ranges.yaml"')
    assert pushed(project.make(prefixes=[prefix], generator=generator).binary / "app") == ["Work"]
    project.edit("ranges.yaml", "label: Work", "label: Toil")
    project.build()
    assert pushed(project.binary / "app") == ["Toil"]


@pytest.mark.parametrize("generator", GENERATORS)
def test_a_name_may_put_the_header_in_a_folder(tmp_path, prefix, generator):
    project = Project(tmp_path, application(options="NAME my/detail/probes DOCS r.md"))
    project.edit("main.c", '"ranges.h"', "<my/detail/probes.h>")
    assert pushed(project.make(prefixes=[prefix], generator=generator).binary / "app") == ["Work"]
    assert GENERATING not in project.build("app_ranges_update_docs")
    project.build("app_ranges_check_docs")


def test_a_multi_configuration_build_works(tmp_path, prefix):
    project = Project(tmp_path, application()).make(prefixes=[prefix], generator="Ninja Multi-Config")
    assert pushed(project.binary / "Debug" / "app") == ["Work"]


@pytest.fixture(scope="module")
def refusing(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("refusing"), {"ranges.yaml": SPEC})


@pytest.mark.parametrize("arguments, message", [
    ("r", "rangegen_add_ranges(r): SPEC is required"),
    ("SPEC ranges.yaml", "the first argument must be the name of the new target"),
    ("r SPEC ranges.yaml NAME", "NAME needs a value"),
    ("r SPEC ranges.yaml STRIKT", 'unknown argument "STRIKT"'),
    ("r SPEC absent.yaml", 'absent.yaml" is not a file'),
    ("r SPEC .", "is not a file"),
    ("r SPEC ranges.yaml NAME a>b", 'the NAME "a>b" may hold none of'),
    ("r SPEC ranges.yaml NAME ../b", 'the NAME "../b" must be like "ranges" or "store/ranges"'),
    ("r SPEC ranges.yaml NAME /b", 'the NAME "/b" must be like'),
    ("r SPEC ranges.yaml NAME a/", 'the NAME "a/" must be like'),
    ("r SPEC ranges.yaml MAX_VERBOSITY loud", 'MAX_VERBOSITY is "loud", but must be off, normal'),
    ("r SPEC ranges.yaml DEFAULT_VERBOSITY 3", 'DEFAULT_VERBOSITY is "3"'),
    ("r SPEC ranges.yaml DOCS ranges.yaml", "DOCS must name the reference's own file"),
    ("r SPEC ranges.yaml DOCS [[$(x).md]]", 'DOCS holds "$(", which a build cannot pass on as text'),
    ("r SPEC ranges.yaml DOCS .", "DOCS must name the reference's own file"),
])
def test_a_bad_call_is_refused_with_its_line_and_cause(refusing, prefix, arguments, message):
    refusing.write({"CMakeLists.txt":
                    f"{header()}find_package(rangegen REQUIRED)\nrangegen_add_ranges({arguments})\n"})
    error = refusing.refusal(prefixes=[prefix])
    assert message in error and "CMakeLists.txt:4" in error


def test_a_package_that_another_directory_found_is_explained(tmp_path, prefix):
    files = application("add_subdirectory(other)") | {"other/CMakeLists.txt": "find_package(rangegen)"}
    assert "call find_package(rangegen) in this directory" in Project(tmp_path, files).refusal(prefixes=[prefix])


def test_the_command_refuses_an_unknown_level(tmp_path, refusing):
    done = run(RANGEGEN, "generate", refusing.source / "ranges.yaml", "-o", tmp_path,
               "--max-verbosity", "verbos", status=2)
    assert 'did you mean "verbose"' in done.stderr and not contents(tmp_path)
