# Stand-ins for profilers, each in a folder of its own under tools/ in the build tree.
function(test_tool target source folder file)
    add_library(${target} MODULE "${PROJECT_SOURCE_DIR}/tests/tools/${source}")
    target_compile_definitions(${target} PRIVATE _GNU_SOURCE ${ARGN})
    set_target_properties(${target} PROPERTIES PREFIX "" SUFFIX "" OUTPUT_NAME ${file}
                          C_STANDARD 23 C_STANDARD_REQUIRED ON
                          LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tools/${folder}")
endfunction()

test_tool(roctx_mock roctx_mock.c roctx librocprofiler-sdk-roctx.so.1)
test_tool(roctx_old_mock roctx_mock.c roctx_old libroctx64.so.4 OLD_LIBRARY)
if(RANGEGEN_NVTX)
    test_tool(recorder recorder.c nvtx librecorder.so)
    target_include_directories(recorder SYSTEM PRIVATE "${RANGEGEN_NVTX_INCLUDE_DIR}")
endif()
