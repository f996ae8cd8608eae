"""What rangegen costs apart from its calls: code size, compiling, generating and first use."""

import re
import shutil
import statistics
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from common import COMPILERS, FLAGS, HERE, WORK, flags_for, forms_folder, generate, table
from measure_calls import FORMS
from support import RANGEGEN, run
from support.program import RUNTIME

LANGUAGES = [(compiler, language, command) for compiler, commands in COMPILERS.items()
             for language, command in zip(("c", "c++"), commands)]
HEADING = [f"{compiler}, {language.upper()}" for compiler, language, _ in LANGUAGES]


@cache
def tool(name: str, *libraries: str) -> Path:
    WORK.mkdir(exist_ok=True)
    run("gcc", *FLAGS, HERE / f"{name}.c", "-o", WORK / name, *libraries)
    return WORK / name


def spawn(command: Sequence[object]) -> list[float]:
    """The numbers that the command prints, then its microseconds and its peak kilobytes."""
    return [float(word) for word in run(tool("spawn"), *command).stdout.split()]


def best(rounds: int, *commands: Sequence[object], scratch: Path | None = None) -> list[list[float]]:
    """Runs the commands in turn, and returns each one's fastest result."""
    results: list[list[list[float]]] = [[] for _ in commands]
    for _ in range(rounds):
        for found, command in zip(results, commands):
            if scratch:
                shutil.rmtree(scratch, ignore_errors=True)
            found.append(spawn(command))
    return [min(found) for found in results]


def spec_of(count: int) -> str:
    """One range in ten has a payload, which is more than in the projects that we have counted."""
    return "ranges:\n" + "".join(
        f"  - name: stage_{i}_of_the_plan\n"
        f"    label: Stage {i}\n"
        f"    domain: library{i % 5}\n"
        f"    category: kind{i % 7}\n"
        f"    color: {('red', 'teal', 'orange')[i % 3]}\n"
        f"    docstring: Runs stage {i} of the plan, and waits for its `result`.\n"
        + ("    payload: {bytes: size, peer: int}\n" if i % 10 == 9 else "") for i in range(count))


def size() -> None:
    folder, sites = forms_folder(), 64

    @cache
    def code_bytes(command: str, language: str, form: str) -> float:
        """Only the callers' own sections count: how much of NVTX is compiled varies with the file."""
        source = folder / "size.c"
        source.write_text('void work(void);\n#define BODY work()\n#include "forms.h"\n' + "".join(
            f"void site{n}(uint64_t i, const rangegen_range *defined) {{ work(); {{ {form} }} work(); }}\n" for n in range(sites)))
        run(command, *flags_for(command), f"-I{folder}", "-fPIC", "-ffunction-sections", *([] if "clang" in command else ["-fno-ipa-icf"]),
            "-c", "-x", language, source, "-o", folder / "size.o")
        sections = [line.split() for line in run("size", "-A", folder / "size.o").stdout.splitlines()]
        return sum(int(words[1]) for words in sections
                   if words and re.match(r"\.(text|gcc_except).*site\d", words[0])) / sites

    def row(title: str, form: str, cpp_form: str = "") -> list[str]:
        forms = {"c": form, "c++": cpp_form or form}
        return [title, *(f"{code_bytes(command, language, forms[language]) - code_bytes(command, language, 'loop_none'):.0f}"
                         for _, language, command in LANGUAGES)]

    table("Bytes of code a call site, cold code and exception tables included", ["Form", *HEADING],
          [row("*Tuned NVTX, with a guard in C++*", "block_tuned", "block_guard"),
           *(row(title, f"{form}_rangegen") for form, (title, _) in FORMS.items())])


def compiling() -> None:
    folder = generate("compile", spec_of(200))
    (folder / "ours.c").write_text('#include "ranges.h"\nvoid f(void) { RANGE_STAGE_1_OF_THE_PLAN(); }\n')
    (folder / "theirs.c").write_text('#include <nvtx3/nvToolsExt.h>\nvoid f(void) { nvtxRangePushA("a"); nvtxRangePop(); }\n')

    def faster(command: str, language: str, level: str) -> str:
        ours, theirs = best(9, *([command, *flags_for(command), level, "-c", "-x", language, folder / source, "-o", folder / "out.o"]
                                 for source in ("ours.c", "theirs.c")))
        return f"{theirs[0] / ours[0]:.1f}x ({ours[0] / 1000:.0f} ms)"

    table("Compiling a file with a 200-range header: times faster than with nvToolsExt.h", ["Level", *HEADING],
          [[level, *(faster(command, language, level) for _, language, command in LANGUAGES)] for level in ("-O2", "-O0")])


def generating() -> None:
    small, large = (generate(f"spec{count}", spec_of(count)) / "ranges.yaml" for count in (10_000, 100_000))
    out = WORK / "generated"
    parse, few, many = best(7, [tool("parse_only", "-lyaml"), small], [RANGEGEN, "generate", small, "-o", out],
                            [RANGEGEN, "generate", large, "-o", out], scratch=out)
    table("Generating the header, the source and the reference", ["Case", "Measured", "Ratio"], [
        ["10,000 ranges, against a bare libyaml parse", f"{few[0] / 1000:.0f} ms, {parse[0] / 1000:.1f} ms", f"{few[0] / parse[0]:.1f}x"],
        ["100,000 against 10,000, time", f"{many[0] / 1000:.0f} ms", f"{many[0] / few[0]:.1f}x"],
        ["100,000 against 10,000, memory", f"{many[1] / 1024:.0f} MB, {few[1] / 1024:.0f} MB", f"{many[1] / few[1]:.1f}x"]])


def first_use() -> None:
    folder = generate("spec10000", spec_of(10_000))
    sources = {
        "empty": "int main(void) { return 0; }",
        "whole": '#include "ranges.h"\nint main(void) { RANGE_STAGE_5000_OF_THE_PLAN(); return 0; }',
        "first": """
            #include "ranges.h"
            #include <stdio.h>
            int main(void) {
                rangegen_impl_now();
                const uint64_t start = rangegen_impl_now();
                { RANGE_STAGE_5000_OF_THE_PLAN(); }
                const uint64_t end = rangegen_impl_now();
                return printf("%f ", (end - start) / 1e3) < 0;
            }"""}
    run("gcc", *FLAGS, "-c", folder / "ranges.c", "-o", folder / "ranges.o")
    for name, source in sources.items():
        (folder / f"{name}.c").write_text(source + "\n")
        run("gcc", *FLAGS, folder / f"{name}.c", *([] if name == "empty" else [folder / "ranges.o", *RUNTIME]), "-o", folder / name)
    rounds = [[spawn([folder / name])[0] for name in sources] for _ in range(300)]
    empty, whole, first = (statistics.median(column) for column in zip(*rounds))
    table(f"First use of a 10,000-range spec with no profiler; an empty process takes {empty:.0f} µs",
          ["Case", "Median µs", "Of an empty process"],
          [[title, f"{cost:.0f}", f"{cost / empty:.3f}"] for title, cost in (
              ("The first call", first), ("All that the process gains, loading and exit included", whole - empty))])
