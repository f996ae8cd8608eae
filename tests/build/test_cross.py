"""Cross-compiling to aarch64 with this machine's generator, and running the result under qemu."""

import os
import re
import sys

import pytest
from projects import THIS_NVTX, Project, application, install

from support import RANGEGEN, ROOT, need, recorder, run

RUNTIME_TESTS = ["batch", "calls", "control", "nesting", "payloads", "process", "roctx", "runtime_api"]


@pytest.fixture(scope="module")
def emulator():
    return [need("qemu-aarch64"), "-L", "/usr/aarch64-linux-gnu"]


@pytest.fixture(scope="module")
def toolchain():
    return ["-DCMAKE_SYSTEM_NAME=Linux", "-DCMAKE_SYSTEM_PROCESSOR=aarch64",
            f"-DCMAKE_C_COMPILER={need('aarch64-linux-gnu-gcc')}"]


@pytest.fixture(scope="module")
def cross_build(tmp_path_factory, toolchain, emulator):
    rangegen = Project(tmp_path_factory.mktemp("cross"), source=ROOT)
    rangegen.binary = rangegen.binary.with_name("build")  # LD_PRELOAD cannot hold a space.
    rangegen.configure(
        *toolchain, THIS_NVTX, f"-DCMAKE_CXX_COMPILER={need('aarch64-linux-gnu-g++')}",
        f"-DCMAKE_CROSSCOMPILING_EMULATOR={';'.join(emulator)}", f"-DRANGEGEN_GENERATOR={RANGEGEN}",
        "-DRANGEGEN_BUILD_TESTS=ON", "-DRANGEGEN_WERROR=ON")
    rangegen.build()
    return rangegen.binary


@pytest.mark.parametrize("setup", ["find_package(rangegen REQUIRED)", f"add_subdirectory([[{ROOT}]] rangegen)"],
                         ids=["installed", "subdirectory"])
def test_a_project_is_cross_compiled_with_the_generator_on_the_path(tmp_path, cross_build, toolchain,
                                                                    emulator, setup):
    prefix = install(cross_build, tmp_path)
    (prefix / "bin" / "rangegen-trace").rename(prefix / "bin" / "rangegen")  # It cannot run here.
    project = Project(tmp_path, application(setup))
    project.configure(*toolchain, THIS_NVTX, prefixes=[prefix],
                      env={"PATH": f"{RANGEGEN.parent}:{os.environ['PATH']}"})
    project.build()
    got = recorder.record(tmp_path, *emulator, project.binary / "app",
                          library=cross_build / "tools" / "nvtx" / "librecorder.so")
    assert got.outline() == ["push Work", "pop"]


def test_the_runtimes_tests_pass_on_aarch64(tmp_path, cross_build):
    done = run(sys.executable, "-B", "-m", "pytest", "-p", "emulated", "--basetemp", tmp_path / "e2e",
               *(f"e2e/test_{name}.py" for name in RUNTIME_TESTS), cwd=ROOT / "tests", timeout=1200,
               env={"RANGEGEN_BUILD_DIR": cross_build, "PYTHONPATH": ROOT / "tests" / "build"})
    assert re.search(r"^\d+ passed in", done.stdout, re.M), done.stdout
