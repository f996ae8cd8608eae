"""A pytest plugin that lets the end-to-end tests run against a cross build, on its emulator."""

from pathlib import Path

import pytest

pytest.register_assert_rewrite("support")
import support

EMULATOR = support.cached("CMAKE_CROSSCOMPILING_EMULATOR").split(";")
MACHINE = slice(18, 20)  # Of an ELF header.
native_run = support.run


def machine(path):
    with open(path, "rb") as file:
        return file.read(20)[MACHINE]


def run(program, *arguments, env=None, **options):
    if program == "ldd":
        return run(*arguments, env={"LD_TRACE_LOADED_OBJECTS": 1}, **options)
    if not Path(program).is_file() or machine(program) != machine(support.TRACER):
        return native_run(program, *arguments, env=env, **options)
    # The emulator itself must not be asked to load the target's libraries.
    settings = [word for name, value in (env or {}).items() if name.startswith("LD_")
                for word in ("-E", f"{name}={value}")]
    others = {name: value for name, value in (env or {}).items() if not name.startswith("LD_")}
    return native_run(*EMULATOR, *settings, program, *arguments, env=others, **options)


support.run = run
support.RANGEGEN = Path(support.cached("RANGEGEN_GENERATOR"))
