"""Where NVTX's headers come from, and builds with old ones or none."""

import os
import re
import shutil
from pathlib import Path

import pytest
from projects import RUNTIME_ONLY, Project, application, commit_all, header, install_rangegen

from support import BUILD, NVTX_INCLUDE, RANGEGEN, ROOT, missing, recorder, run

NO_SYSTEM = ["-DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF", "-DCMAKE_FIND_USE_CMAKE_ENVIRONMENT_PATH=OFF"]
NO_PACKAGE = "-DCMAKE_DISABLE_FIND_PACKAGE_nvtx3=ON"
NO_TOOLKIT = "-DCMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit=ON"
NOWHERE = [RUNTIME_ONLY, *NO_SYSTEM, NO_PACKAGE, NO_TOOLKIT]
COPY = {
    "ranges.yaml": "ranges: {copy: {payload: {bytes: size, to: string}, docstring: A copy.}}\n",
    "main.c": r"""#include "ranges.h"
        #include <stdio.h>
        int main(void) {
            uint64_t total = 0;
            while (!total) { RANGE_COPY_TIMED(&total, 64, "gpu"); }
            puts("timed");
        }"""}


@pytest.fixture
def rangegen(tmp_path):
    return Project(tmp_path, source=ROOT)


def place_headers(folder):
    shutil.copytree(Path(NVTX_INCLUDE) / "nvtx3", folder / "nvtx3")
    return folder


def chosen(project):
    cache = (project.binary / "CMakeCache.txt").read_text()
    return Path(re.search(r"^RANGEGEN_NVTX_INCLUDE_DIR:\w+=(.*)", cache, re.M).group(1))


def test_with_no_headers_configuring_fails_and_says_what_to_do(rangegen):
    error = rangegen.refusal(*NOWHERE)
    for advice in "-DRANGEGEN_NVTX_INCLUDE_DIR=", "-DRANGEGEN_FETCH_NVTX=ON", "-DRANGEGEN_NVTX=OFF":
        assert advice in error
    assert "holds no nvtx3/nvToolsExt.h" in rangegen.refusal(f"-DRANGEGEN_NVTX_INCLUDE_DIR={ROOT}")


def test_the_nvtx3_package_comes_before_the_toolkit(tmp_path, rangegen):
    headers = place_headers(tmp_path / "an odd place")
    (tmp_path / "nvtx3-config.cmake").write_text(f"""
        add_library(nvtx3::nvtx3-c INTERFACE IMPORTED)
        target_include_directories(nvtx3::nvtx3-c INTERFACE [[{headers}]])""")
    place_headers(tmp_path / "cuda" / "include")
    rangegen.configure(RUNTIME_ONLY, f"-Dnvtx3_DIR={tmp_path}", f"-DCUDAToolkit_ROOT={tmp_path}/cuda")
    assert chosen(rangegen) == headers


def test_a_parents_own_nvtx_target_is_used(tmp_path):
    parent = Project(tmp_path, {"CMakeLists.txt": f"""{header()}
        add_library(nvtx3-c INTERFACE)
        target_include_directories(nvtx3-c INTERFACE
            "$<BUILD_INTERFACE:${{PROJECT_SOURCE_DIR}}/own>" "$<INSTALL_INTERFACE:include>")
        add_subdirectory([[{ROOT}]] rangegen)"""})
    headers = place_headers(parent.source / "own")
    parent.configure(RUNTIME_ONLY)
    assert chosen(parent) == headers


@pytest.mark.parametrize("hint", ["CUDAToolkit_ROOT", "CMAKE_PREFIX_PATH", "nvtx3_ROOT"])
def test_a_toolkit_or_a_hint_is_followed(tmp_path, rangegen, hint):
    headers = place_headers(tmp_path / "the kit" / "include")
    rangegen.configure(RUNTIME_ONLY, NO_PACKAGE, f"-D{hint}={headers.parent}")
    assert chosen(rangegen) == headers


@pytest.mark.parametrize("kind", ["wrapper", "link"])
def test_the_toolkit_of_the_nvcc_on_the_path_is_used(tmp_path, rangegen, monkeypatch, kind):
    """The stand-in behind the wrapper names its toolkit as nvcc 13 does. The linked one fails to."""
    headers = place_headers(tmp_path / "the kit" / "include")
    nvcc, on_path = headers.parent / "bin" / "nvcc", tmp_path / "bin" / "nvcc"
    report = f"echo '#$ TOP={nvcc.parent}/..' >&2" if kind == "wrapper" else ""
    for script, text in (nvcc, f"{report}\nexit 1"), (on_path, f"exec '{nvcc}' \"$@\""):
        script.parent.mkdir()
        script.write_text(f"#!/bin/sh\n{text}\n")
        script.chmod(0o755)
    if kind == "link":
        on_path.unlink()
        on_path.symlink_to(nvcc)
    monkeypatch.setenv("PATH", str(on_path.parent), prepend=os.pathsep)
    for hint in "nvtx3_ROOT", "CMAKE_PREFIX_PATH", "CUDAToolkit_ROOT", "CUDA_HOME", "CUDA_PATH":
        monkeypatch.delenv(hint, raising=False)
    rangegen.configure(RUNTIME_ONLY, NO_PACKAGE)
    assert chosen(rangegen) == headers


def test_fetching_takes_the_pinned_commit_and_only_on_request(tmp_path, rangegen):
    origin = tmp_path / "the origin"
    marker = place_headers(origin / "c" / "include") / "release"
    marker.write_text("pinned")
    source = [f"-DRANGEGEN_NVTX_REPOSITORY={origin.as_uri()}", f"-DRANGEGEN_NVTX_COMMIT={commit_all(origin)}"]
    marker.write_text("later")
    commit_all(origin)
    assert "found no NVTX headers" in rangegen.refusal(*NOWHERE, *source)

    error = rangegen.refusal("-DRANGEGEN_FETCH_NVTX=ON", f"-DRANGEGEN_NVTX_REPOSITORY={tmp_path}/absent")
    assert "could not download NVTX" in error and "-DRANGEGEN_NVTX=OFF" in error

    rangegen.configure(*source)
    assert (chosen(rangegen) / "release").read_text() == "pinned"
    shutil.rmtree(origin)
    rangegen.configure()
    rangegen.build("rangegen_runtime")


def build_copy(folder, *options):
    prefix = install_rangegen(folder / "rangegen", *options)
    project = Project(folder, application() | COPY)
    return prefix, project.make(f"-DRANGEGEN_GENERATOR={RANGEGEN}", prefixes=[prefix]).binary / "app"


def test_with_cuda_12s_headers_and_no_toolkit_fields_arrive_as_text(tmp_path):
    headers = os.environ.get("NVTX12_INCLUDE") or missing("NVTX12_INCLUDE names no CUDA 12 headers")
    prefix, app = build_copy(tmp_path, *NOWHERE, f"-DRANGEGEN_NVTX_INCLUDE_DIR={headers}")
    assert recorder.record(tmp_path, app).outline()[:3] == ["push copy", "mark copy (bytes=64, to=gpu)", "pop"]
    assert " copy\n" in run(prefix / "bin" / "rangegen-trace", "-o", tmp_path / "t.json", app).stderr


def test_with_cuda_13s_headers_and_no_toolkit_fields_arrive_as_a_schema(tmp_path):
    if not Path(NVTX_INCLUDE, "nvtx3", "nvToolsExtCounters.h").exists():
        missing("this build's NVTX headers are older than CUDA 13's")
    _, app = build_copy(tmp_path, *NOWHERE, f"-DRANGEGEN_NVTX_INCLUDE_DIR={place_headers(tmp_path / 'only')}")
    assert recorder.record(tmp_path, app).of("push")[0].fields == {"bytes": 64, "to": "gpu"}


def test_without_nvtx_roctx_and_timers_still_work(tmp_path):
    prefix, app = build_copy(tmp_path, *NOWHERE, "-DRANGEGEN_NVTX=OFF")
    got = recorder.record(tmp_path, app, env={"RANGEGEN_ROCTX": 1, "LD_LIBRARY_PATH": BUILD / "tools" / "roctx"})
    assert got.stdout.endswith("push copy (bytes=64, to=gpu)\npop\ntimed\n")
    assert got.calls == [] and not (prefix / "bin").exists()
