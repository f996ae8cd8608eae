"""rangegen inside another project's build, and libraries that pass their ranges on."""

import json
import shutil

import pytest
from projects import (MAIN, RUNTIME_ONLY, SPEC, THIS_NVTX, Project, application, commit_all, contents,
                      copy_checkout, documented, header, install, libraries, pushed)

from support import RANGEGEN, ROOT, run

SUBDIRECTORY = f"add_subdirectory([[{ROOT}]] rangegen)"
NO_LIBYAML = "-DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF"


def test_a_subdirectory_adds_only_what_is_used_and_changes_no_flags(tmp_path):
    files = application(f"enable_testing()\n{SUBDIRECTORY}", languages="CXX", source="main.cpp")
    project = Project(tmp_path, files).make(THIS_NVTX, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
    assert pushed(project.binary / "app") == ["Work"]

    (command,) = [line for line in (project.binary / "compile_commands.json").open()
                  if '"command"' in line and "main.cpp" in line]
    assert [word for word in command.split() if word[0] == "-" and word[1] != "I"] == ["-o", "-c"]
    assert "CMAKE_BUILD_TYPE:STRING=\n" in (project.binary / "CMakeCache.txt").read_text()
    assert [path.name for path in (project.binary / "rangegen" / "bin").iterdir()] == ["rangegen"]
    assert not [path for name in ("tests", "samples", "CPackConfig.cmake") for path in project.binary.rglob(name)]

    assert not (install(project.binary, tmp_path) / "bin").exists()
    project.configure("-DRANGEGEN_INSTALL=OFF")
    (tmp_path / "again" / "first prefix").mkdir(parents=True)
    assert contents(install(project.binary, tmp_path / "again")) == {}


def test_a_parents_settings_for_its_own_code_do_not_break_the_build(tmp_path):
    files = application(languages="CXX", source="main.cpp", setup=f"""
        set(CMAKE_UNITY_BUILD ON)
        set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
        set(BUILD_SHARED_LIBS ON)
        set(RANGEGEN_SHARED OFF)
        add_compile_options(-Werror -Wold-style-cast -std=c++17 -fno-rtti -fno-omit-frame-pointer
                            "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Woverloaded-virtual>")
        include_directories(theirs)
        {SUBDIRECTORY}""")
    files |= {f"theirs/{name}.h": "#error the parent's header" for name in ("json", "clock", "format")}
    project = Project(tmp_path, files).make(THIS_NVTX, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
    assert "warning" not in project.build("rangegen_trace")
    assert pushed(project.binary / "app") == ["Work"]
    assert "librangegen.so.1" not in libraries(project.binary / "app")
    for entry in json.loads((project.binary / "compile_commands.json").read_text()):
        assert "-fno-omit-frame-pointer" in entry["command"]
        assert ("-Werror" in entry["command"]) == entry["file"].endswith(".cxx")


def test_fetchcontent_builds_from_git_and_follows_the_generator(tmp_path):
    origin = copy_checkout(tmp_path / "the origin")
    project = Project(tmp_path, application(documented("FetchContent")))
    project.make(THIS_NVTX, f"-DRANGEGEN_URL={origin.as_uri()}", f"-DRANGEGEN_COMMIT={commit_all(origin)}",
                 generator="Unix Makefiles")
    assert pushed(project.binary / "app") == ["Work"]
    assert "Generating ranges" not in project.build()
    (project.binary / "_deps" / "rangegen-src" / "gen" / "main.c").touch()
    assert "Generating ranges" in project.build()


def test_committed_files_need_only_the_runtime(tmp_path):
    project = Project(tmp_path, {"ranges.yaml": SPEC, "main.c": MAIN, "CMakeLists.txt":
                                 f"{header()}{SUBDIRECTORY}\n" + documented("main.c ranges.c)")})
    run(RANGEGEN, "generate", "ranges.yaml", "--max-verbosity", "verbose", cwd=project.source)
    error = project.refusal(THIS_NVTX, NO_LIBYAML)
    assert "needs libyaml" in error and RUNTIME_ONLY in error
    assert pushed(project.make(RUNTIME_ONLY).binary / "app") == ["Work", "detail"]


def library_files(setup):
    """Two libraries that share a spec, and a public header that has ranges too."""
    return {
        "ranges.yaml": "prefix: store\n" + SPEC.replace("dust", "flush").replace("trace", "normal"),
        "store/store.h": """#include <store/ranges.h>
            void store_read(void);
            void store_write(void);
            static inline void store_copy(void) { STORE_RANGE_DETAIL(); store_read(); store_write(); }""",
        "read.c": '#include "store/store.h"\nvoid store_read(void) { STORE_RANGE_WORK(); }',
        "write.c": '#include "store/store.h"\nvoid store_write(void) { STORE_RANGE_FLUSH(); }',
        "store-config.cmake": documented("find_dependency"),
        "CMakeLists.txt": f"""{header()}{setup}
            {documented("install(EXPORT")}
            export(EXPORT store-targets)
            install(FILES store/store.h DESTINATION include/store)
            install(FILES store-config.cmake DESTINATION lib/cmake/store)"""}


@pytest.mark.parametrize("shared, vendored", [(True, False), (False, False), (True, True)])
def test_an_exported_librarys_users_need_no_generator(tmp_path, prefix, shared, vendored):
    library = Project(tmp_path / "library",
                      library_files(SUBDIRECTORY if vendored else "find_package(rangegen REQUIRED)"))
    library.make(f"-DBUILD_SHARED_LIBS={shared}",
                 *[THIS_NVTX, f"-DRANGEGEN_GENERATOR={RANGEGEN}"] * vendored,
                 prefixes=[] if vendored else [prefix])
    prefixes = [install(library.binary, tmp_path)]
    shutil.rmtree(tmp_path / "library")
    if not vendored:
        prefixes.append(shutil.copytree(prefix, tmp_path / "runtime", ignore=shutil.ignore_patterns("bin")))

    user = Project(tmp_path, {
        "main.cpp": """extern "C" {
            #include <store/store.h>
            }
            int main() { store_copy(); }""",
        "CMakeLists.txt": f"""{header("CXX")}find_package(store REQUIRED)
            add_executable(app main.cpp)
            target_link_libraries(app PRIVATE store::read store::write)"""})
    app = user.make(prefixes=prefixes).binary / "app"
    assert pushed(app) == ["detail", "Work", "flush"]
    assert ("libread.so" in libraries(app)) == shared
    assert "yaml" not in run("ldd", app).stdout
