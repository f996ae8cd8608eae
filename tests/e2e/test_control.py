"""What turns a range off: the ceiling, the run-time level, the filter and the tool."""

import pytest
from support import STRICT, run

LEVELS = "{ RANGE_INNER(); } { RANGE_DETAIL(); } MARK_SECRET_MARK(1);"
ALL = ["inner", "detail", "secret_mark"]


def labels(recording):
    return [event.text for event in recording.events if event.text]


@pytest.mark.parametrize("ceiling", [-1, 0, 1, 2])
@pytest.mark.parametrize("build_type", [["-O0"], ["-O3", "-DNDEBUG"]], ids=["debug", "release"])
def test_the_ceiling_alone_decides_what_is_compiled_in(project, record, ceiling, build_type):
    program = project.build(LEVELS, flags=build_type, defines=(f"-DRANGES_MAX_VERBOSITY={ceiling}",))
    assert labels(record(program, env={"RANGEGEN_VERBOSITY": "trace"})) == ALL[:ceiling + 1]


@pytest.mark.parametrize("level, count", [("", 2), ("off", 0), ("Normal", 1), ("verbose", 2), ("2", 3)])
def test_the_environment_overrides_the_default_level(project, record, level, count):
    program = project.build(LEVELS, defines=("-DRANGES_MAX_VERBOSITY=2", "-DRANGES_DEFAULT_VERBOSITY=1"))
    assert labels(record(program, env={"RANGEGEN_VERBOSITY": level})) == ALL[:count]


@pytest.mark.parametrize("ceiling", [-1, 0])
def test_levels_that_the_tables_lack_are_off(project, record, ceiling):
    program = project.build(LEVELS, flags=["-URANGES_MAX_VERBOSITY", "-DRANGES_MAX_VERBOSITY=2"],
                            defines=(f"-DRANGES_MAX_VERBOSITY={ceiling}",))
    assert labels(record(program, env={"RANGEGEN_VERBOSITY": "trace"})) == ALL[:ceiling + 1]


SECRETS = """
    #include "ranges.h"
    int main(int argc, char **argv) {
        (void)argv;
        uint64_t ns = 0;
        RANGE_INNER();
        RANGE_SECRET_RANGE(argc); RANGE_SECRET_RANGE_RESULT("secret_argument");
        { RANGE_SECRET_RANGE_TIMED(&ns, argc); }
        range_secret_range_push(argc); range_secret_range_pop("secret_argument");
        range_secret_range_handle h = RANGE_SECRET_RANGE_START(argc); RANGE_SECRET_RANGE_END(h, "");
        MARK_SECRET_MARK(argc); COUNTER_SECRET_COUNTER(argc);
        return RANGE_SECRET_RANGE_ID != NULL;
    }"""


@pytest.mark.parametrize("ceiling, present", [(1, False), (2, True)])
def test_a_range_that_is_compiled_out_leaves_no_symbol_or_string(project, language, ceiling, present):
    define = f"-DRANGES_MAX_VERBOSITY={ceiling}"
    code = project.compile(SECRETS, "-O2", "-c", define, language=language).output
    tables = project.compile((project.folder / "ranges.c").read_text(), "-O2", "-c", define).output
    assert (b"secret" in code.read_bytes(), b"secret" in tables.read_bytes()) == (present, present)


def test_a_range_that_is_compiled_out_leaves_no_code(project, language):
    def code(body):
        source = f'#include "ranges.h"\nint f(int n) {{ {body} return n + 1; }}'
        lines = project.compile(source, "-O2", "-S", language=language).output.read_text().splitlines()
        return [line for line in lines if line.startswith("\t") and not line.startswith("\t.")]

    assert code('RANGE_DETAIL(); RANGE_SECRET_RANGE(n); RANGE_SECRET_RANGE_RESULT("");') == code("")
    assert code("RANGE_INNER();") != code("")


@pytest.mark.parametrize("optimization", ["-O0", "-O2"])
def test_at_ceiling_off_a_program_needs_no_tables_and_no_runtime(project, language, optimization):
    run(project.compile(SECRETS, optimization, *STRICT, "-DRANGES_MAX_VERBOSITY=-1", language=language).output)


def test_nvtx_disable_in_the_users_flags_silences_nothing(project, record):
    assert labels(record(project.build("RANGE_INNER();", flags=["-DNVTX_DISABLE"]))) == ["inner"]


@pytest.fixture(scope="module")
def filtered(project):
    return project.build("""
        RANGE_OUTER(); RANGE_ACQUIRE_GPU(); RANGE_INNER(); RANGE_SEND(); MARK_SPILL(1);
        rangegen_mark(rangegen_define(&(rangegen_range_info){.domain = "plugin", .name = "task"}), NULL);""")


@pytest.mark.parametrize("pattern, expected", [
    ("", "outer,Acquire GPU,inner,send,spill,task"),
    ("engine", "Acquire GPU,inner,spill"),
    ("-engine", "outer,send,task"),
    ("scheduling,-inner", "Acquire GPU"),
    ("-engine, memory ,", "outer,send,spill,task"),
    ("inner,-engine", ""),
    ("acquire_*,t?sk", "Acquire GPU,task"),
    ("Acquire GPU,Query Engine", ""),
    ("engine/scheduling/*,comms//send", "Acquire GPU,inner,send"),
    ("engine/memory", "spill"),
    ("*/*/outer,plugin/*", "outer,task"),
])
def test_the_filter_sees_names_and_the_last_match_wins(filtered, record, pattern, expected):
    got = record(filtered, env={"RANGEGEN_FILTER": pattern})
    assert ",".join(labels(got)) == expected and got.stderr == ""
    assert len(got.of("push")) == len(got.of("pop"))


@pytest.mark.parametrize("variable, value", [
    ("VERBOSITY", "loud\nand long"), ("FILTER", "inner,-"), ("CHECK", "yes"), ("ROCTX", "2")])
def test_a_bad_value_gets_one_line_and_the_default(filtered, record, variable, value):
    got = record(filtered, env={f"RANGEGEN_{variable}": value})
    line, = got.stderr.splitlines()
    assert f"RANGEGEN_{variable}" in line and "expected" in line and len(labels(got)) == 6


def test_the_environment_is_read_once(project, record):
    got = record(project.build("""
        RANGE_INNER_PUSH(); setenv("RANGEGEN_VERBOSITY", "off", 1); setenv("RANGEGEN_FILTER", "-*", 1);
        MARK_TICK(); RANGE_INNER_POP();"""))
    assert got.outline() == ["push inner", "mark tick", "pop"]


GATES = """
    RANGE_OUTER(); RANGE_INNER(); RANGE_SEND();
    printf("%d%d%d", RANGE_OUTER_ID->gate, RANGE_INNER_ID->gate, RANGE_SEND_ID->gate);"""


@pytest.mark.parametrize("domain, gates", [("comms", "110"), ("", "011"), ("nobody", "111")])
def test_gates_close_for_a_domain_that_the_tool_excludes(project, record, schemas, domain, gates):
    got = record(project.build(GATES), mode="nsys", env={"RECORDER_EXCLUDE": domain})
    assert got.stdout == gates and len(got.of("push")) == gates.count("1")


def test_gates_close_when_there_is_no_tool(project):
    done = run(project.build(GATES))
    assert (done.stdout, done.stderr) == ("000", "")
