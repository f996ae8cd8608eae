# A cross build gets only the stand-in profilers. build/test_cross.py runs tests against it.
if(CMAKE_CROSSCOMPILING)
    include(tools/targets.cmake)
    return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)

function(has_pytest result python)
    execute_process(COMMAND "${python}" -c "import pytest" RESULT_VARIABLE failed ERROR_QUIET)
    if(failed)
        set(${result} FALSE PARENT_SCOPE)
    endif()
endfunction()
find_program(RANGEGEN_PYTHON python3 VALIDATOR has_pytest REQUIRED)

# Builds unit/NAME.c on Check, links it with the libraries that follow, and runs it as a test.
function(rangegen_unit_test name)
    add_executable(unit_${name} "${PROJECT_SOURCE_DIR}/tests/unit/${name}.c"
                                "${PROJECT_SOURCE_DIR}/tests/unit/main.c")
    rangegen_own_target(unit_${name})
    target_link_libraries(unit_${name} PRIVATE PkgConfig::CHECK ${ARGN})
    add_test(NAME unit/${name} COMMAND unit_${name})
endfunction()

file(GLOB parts CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/*/targets.cmake")
foreach(part IN LISTS parts)
    include("${part}")
endforeach()

# Each pytest file is one test. conftest.py exits with 77 if all of a file's cases were skipped.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "*/test_*.py")
foreach(script IN LISTS scripts)
    string(REGEX REPLACE "test_(.*)\\.py$" "\\1" name "${script}")
    add_test(NAME ${name} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
             COMMAND "${RANGEGEN_PYTHON}" -B -m pytest "${script}")
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1500
                         ENVIRONMENT "RANGEGEN_BUILD_DIR=${PROJECT_BINARY_DIR}")
endforeach()
