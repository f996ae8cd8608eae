"""What the headers accept and refuse, under each compiler, standard and ceiling."""

import json
import re
import shlex

import pytest
from support import SANITIZE, STRICT, need, run
from support.program import RUNTIME, Project

CEILINGS = [f"-DRANGES_MAX_VERBOSITY={level}" for level in (-1, 0, 2)]
COMPILERS = [("gcc", "c"), ("clang-22", "c"), ("g++", "cpp"), ("clang++-22", "cpp")]
STANDARDS = {"c": ["c99", "c11", "c23"], "cpp": ["c++11", "c++14", "c++20", "c++23"]}

EVERY_FORM = """
    uint64_t ns = 0;
    char unset[8];
    const size_t only_here = 8;
    enum colour { red } shade = red;
    RANGE_OUTER(); RANGE_OUTER(); RANGE_API(); RANGE_HERE(); RANGE_STEP(n, 1.5f);
    RANGE_COPY(only_here, "up"); RANGE_COPY_PUSH(1, NULL); RANGE_COPY_POP();
    RANGE_COPY_TIMED(&ns, 1, "up"); RANGE_INNER_TIMED(&ns);
    RANGE_QUERY(1); RANGE_SCAN();
    { RANGE_QUERY(2); RANGE_QUERY_RESULT(n); }
    RANGE_SCAN_RESULT(n, "done");
    RANGE_ALL_REDUCE(1, shade); RANGE_ALL_REDUCE(1, only_here); RANGE_FLAG(n > 1); RANGE_ADDRESS(unset);
    RANGE_EVERY_TYPE(1, "s", 2, 3, 4, 5, 6, "t", 7, 8, 9, 10, 1.0f, 2.0, n & 4, &n, -5, 0);
    RANGE_SECRET_RANGE(n); RANGE_SECRET_RANGE_RESULT("");
    range_query_handle q = RANGE_QUERY_START(1);
    if (RANGE_COPY_ENABLED()) RANGE_QUERY_END(q, 1); else MARK_TICK();
    MARK_RETRY(1, "x"); COUNTER_LOAD(0.5); COUNTER_QUEUE_DEPTH(n);
    RANGEGEN_RANGE(RANGE_DETAIL_ID, "text"); RANGEGEN_RANGE_TIMED(&ns, RANGE_INNER_ID, NULL);
    rangegen_end(rangegen_start(RANGE_INNER_ID, NULL)); rangegen_name_cuda_stream(NULL, "s");"""
TYPED = "range_flag_push(true); range_flag_pop(); range_all_reduce_push(1, 2); range_api_push();"

# Globals with everyday names, which nothing in the headers may shadow.
HEADERS = """
    extern int range, name, text, value, id, handle, info, total, scope, result, device, bytes_;
    #include "ranges.h"
    #include "ranges.h"
    #include <rangegen/cuda.h>
"""


@pytest.mark.parametrize("compiler, language, standard",
                         [(*pair, standard) for pair in COMPILERS for standard in STANDARDS[pair[1]]])
def test_every_form_is_free_of_warnings(project, compiler, language, standard):
    source = f"""{HEADERS}
        #include <time.h>
        inline void in_c99_inline(int n) {{ {EVERY_FORM} }}
        void f(int n) {{ {EVERY_FORM} {TYPED} }}"""
    for ceiling, optimization in zip(CEILINGS * 2, ["-O0"] * 3 + ["-O2"] * 3):
        project.compile(source, "-c", f"-std={standard}", optimization, ceiling, *STRICT, "-Wvla", "-Wundef",
                        language=language, compiler=need(compiler))
        project.compile((project.folder / "ranges.c").read_text(), "-c", f"-std={standard}", ceiling,
                        *STRICT, language=language, compiler=compiler)


@pytest.mark.parametrize("compiler", ["g++", "clang++-22"])
def test_the_tables_work_when_they_are_compiled_as_cpp(project, record, compiler, schemas):
    source = HEADERS + """
        static const rangegen_range_info task = {"engine", NULL, "task"};
        int main() { RANGE_ALL_REDUCE(1, 2); RANGEGEN_RANGE(rangegen_define(&task)); }"""
    tables = project.compile((project.folder / "ranges.c").read_text(), "-c", "-fPIC", language="cpp", compiler=need(compiler))
    got = record(project.compile(source, *SANITIZE, tables.output, *RUNTIME, language="cpp").output)
    assert got.events[0].fields == {"Message size [bytes]": 1, "op": "max"}
    assert [(e.text, e.domain) for e in got.of("push")] == [("all_reduce", "comms"), ("task", "Query Engine")]


REFUSED = {
    "a range that is not in the spec": ("RANGE_INNER();", "RANGE_MISSING();"),
    "too few arguments": ('RANGE_COPY(1, "");', "RANGE_COPY(1);"),
    "too many arguments": ("RANGE_INNER_PUSH();", "RANGE_INNER_PUSH(1);"),
    "values after a text": ('RANGEGEN_RANGE(NULL, "x");', 'RANGEGEN_RANGE(NULL, "%d", n);'),
    "no end payload": ("RANGE_QUERY_POP(1);", "RANGE_QUERY_POP();"),
    "a pointer for a number": ("MARK_SPILL(1);", "MARK_SPILL(&n);"),
    "a pointer for a counter": ("COUNTER_LOAD(n);", "COUNTER_LOAD(&n);"),
    "a pointer for a bool": ("RANGE_FLAG(n);", "RANGE_FLAG(&n);"),
    "a pointer for an enum": ("RANGE_ALL_REDUCE(1, n);", "RANGE_ALL_REDUCE(1, &n);"),
    "a fraction for an enum": ("RANGE_ALL_REDUCE(1, 2);", "RANGE_ALL_REDUCE(1, 2.5);"),
    "a number for a string": ('RANGE_COPY(1, "");', "RANGE_COPY(1, n);"),
    "a change of sign": ("MARK_SPILL((size_t)n);", "MARK_SPILL(n);"),
    "another range's handle": ("RANGE_SEND_END(RANGE_SEND_START());", "RANGE_SEND_END(RANGE_INNER_START());"),
    "a timer of another type": ("uint64_t t; RANGE_INNER_TIMED(&t);", "RANGE_INNER_TIMED(&n);"),
    "a result with no block": ("RANGE_QUERY(1); RANGE_QUERY_RESULT(1);", "RANGE_QUERY_RESULT(1);"),
    **{f"{mistake} {block}": (f"{{ {block}; }}", pattern.replace("BLOCK", block))
       for block in ("RANGE_INNER()", "RANGE_SIGNED(1)", "RANGE_SCAN()", "RANGE_INNER_TIMED(NULL)", "RANGEGEN_RANGE(NULL)")
       for mistake, pattern in (("a jump past", "if (n) goto out; BLOCK; out: (void)0;"),
                                ("a case past", "switch (n) { case 0:; BLOCK; break; default: break; }"),
                                ("an unbraced if with", "if (n) BLOCK;"))},
}


@pytest.mark.parametrize("compiler, language", COMPILERS)
@pytest.mark.parametrize("ceiling", CEILINGS[:2])
def test_mistakes_do_not_compile(project, compiler, language, ceiling):
    def compiles(*bodies):
        source = HEADERS + "".join(f"void f{i}(int n) {{ (void)n; {body} }}\n" for i, body in enumerate(bodies))
        return project.compile(source, "-c", ceiling, "-Werror", "-Wsign-conversion", language=language,
                               compiler=need(compiler), status=None).returncode == 0

    assert compiles(*(right for right, _ in REFUSED.values()))
    assert [mistake for mistake, (_, wrong) in REFUSED.items() if compiles(wrong)] == []


@pytest.mark.parametrize("compiler", ["g++", "clang++-22"])
@pytest.mark.parametrize("ceiling", CEILINGS[:2])
def test_ranges_fit_into_cpp(project, compiler, ceiling):
    project.compile("""
        #include <nvtx3/nvtx3.hpp>
        #include <string>
        extern "C" {
        #include "ranges.h"
        }
        #include <rangegen/rangegen.h>
        template <class T> constexpr T twice(T n) {
            RANGE_API(); RANGE_ALL_REDUCE(1, n); RANGE_SCAN(); RANGE_SCAN_RESULT(n, ""); RANGE_INNER_TIMED(nullptr);
            RANGE_INNER_PUSH(); RANGE_INNER_POP(); MARK_TICK(); RANGEGEN_RANGE(RANGE_INNER_ID);
            range_send_handle h = RANGE_SEND_START(); RANGE_SEND_END(h);
            return 2 * n;
        }
        static_assert(twice(2) == 4, "");
        void f(const std::string &name) {
            NVTX3_FUNC_RANGE();
            ::range_inner_push(); (range_inner_pop)();
            RANGE_COPY([&] { return name.size(); }(), (name + "!").c_str());
        }""", "-c", "-std=c++14", ceiling, *STRICT, language="cpp", compiler=need(compiler))


@pytest.mark.parametrize("compiler, language", COMPILERS)
def test_ranges_need_no_clause_under_openmp(project, compiler, language):
    project.compile(f"""{HEADERS}
        void f(int n, const rangegen_range *task) {{
            #pragma omp parallel default(none) shared(n, task)
            {{ {re.sub("RANGE_[A-Z]+_ID", "task", EVERY_FORM)} {TYPED} }}
        }}""", "-c", "-fopenmp", *STRICT, language=language, compiler=need(compiler))


def test_the_runtime_is_not_hidden_with_the_header_that_includes_it(project):
    done = project.compile('#pragma GCC visibility push(hidden)\n#include "ranges.h"\nvoid f(void) { RANGE_INNER(); }', "-c")
    assert re.search(r"DEFAULT +UND rangegen_impl_push$", run("readelf", "-sW", done.output).stdout, re.M)


def test_the_headers_include_only_the_compilers_own(project):
    included = project.compile(HEADERS, "-E", "-H", "-ffreestanding", compiler=need("gcc")).stderr
    assert "generated.h" in included and "nvtx" not in included and "/usr/include" not in included


@pytest.mark.parametrize("ceiling", CEILINGS[:2])
def test_nvcc_takes_ranges_in_host_and_device_code(project, ceiling):
    source = f"""{HEADERS}
        #include <cuda.h>
        __host__ __device__ void both(int n) {{ {EVERY_FORM} {TYPED} }}
        __device__ void device_only(int n) {{ {EVERY_FORM} }}
        __global__ void kernel(int n) {{ both(n); device_only(n); {EVERY_FORM} }}
        #define NUMBERED(n) RANGEGEN_IMPL_JOIN(numbered_, n)
        __global__ void NUMBERED(__COUNTER__)() {{}}
        void name_all(CUdevice d, CUcontext c, CUstream s, cudaStream_t t, CUevent e, cudaEvent_t f) {{
            rangegen_name_cuda_device(d, ""); rangegen_name_cuda_context(c, "");
            rangegen_name_cuda_stream(s, ""); rangegen_name_cuda_stream(t, "");
            rangegen_name_cuda_event(e, ""); rangegen_name_cuda_event(f, "");
        }}
        void host() {{ both(1); kernel<<<1, 1>>>(1); }}"""
    host_flags = ",".join(flag for flag in STRICT if flag != "-Wpedantic")
    done = project.compile(source, "-c", ceiling, "-Werror", "all-warnings", "-Xcompiler", host_flags,
                           language="cu", compiler=need("nvcc"))
    symbols = run("nm", done.output).stdout
    assert ("rangegen_impl_push_with" in symbols) == (ceiling == CEILINGS[1])


def test_host_code_that_nvcc_compiles_closes_its_ranges(project, record):
    source = """#include "ranges.h"
        __host__ __device__ int work(int n) { RANGE_API(); RANGE_SCAN(); if (n) return 0; MARK_TICK(); return 1; }
        extern "C" int host(int n) { return work(n); }"""
    plugin = project.compile(source, "-c", "-Xcompiler", "-fPIC", language="cu", compiler=need("nvcc")).output
    # Only nvcc knows where its libraries are: the one on the PATH may be a wrapper script.
    settings = run(need("nvcc"), "--dryrun", "-c", "any.cu").stderr
    libraries = shlex.split(re.search(r"^#\$ LIBRARIES=(.*)", settings, re.M).group(1))
    got = record(project.build("return host(argc);", 'extern "C" int host(int);', language="cpp", link=[
        plugin, *libraries, "-lcudart_static"]))
    assert got.outline() == ["push work", "push scan", "pop", "pop"]


def test_a_prefix_covers_every_generated_name(project, tmp_path, record):
    cudf = Project(tmp_path, """
        prefix: cudf
        ranges: [{name: inner, label: theirs, end_payload: {n: int}}]
        marks: [tick]
        counters: [load]""")
    got = record(project.build(
        before=f'#define CUDF_RANGES_MAX_VERBOSITY 0\n#include "{tmp_path}/ranges.h"', link=[cudf.tables()],
        defines=("-DRANGES_MAX_VERBOSITY=-1",), main="""
        RANGE_INNER(); CUDF_RANGE_INNER(); CUDF_MARK_TICK(); cudf_range_inner_push(); cudf_range_inner_pop(1);"""))
    assert got.outline()[:3] == ["push theirs", "mark tick", "push theirs"]


def test_any_text_reaches_the_tool_unchanged(tmp_path, record):
    texts = ["*/ /* ??/ ??= %s %n", 'quote " and \\', "two\nlines\\\n", "\\ \n/", "日本語 \u202ex \x01\x7f 1", "$(x) `y`", "x" * 4095]
    spec = {"ranges": [{"name": f"r{i}", "label": text, "docstring": text, "domain": text, "category": text,
                        "payload": [{"name": "n", "type": "int", "docstring": text}]} for i, text in enumerate(texts)]}
    got = record(Project(tmp_path, json.dumps(spec)).build(
        "".join(f"RANGE_R{i}(1);" for i in range(len(texts))), flags=["-std=c11", "-trigraphs"]))
    assert [(e.text, e.domain, e.category) for e in got.of("push")] == [(text,) * 3 for text in texts]
