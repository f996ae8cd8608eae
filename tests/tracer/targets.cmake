# Hand-written NVTX programs for rangegen-trace to record.
if(NOT TARGET rangegen_trace)
    return()
endif()

function(tracer_subject target)
    rangegen_own_target(${target})
    target_include_directories(${target} SYSTEM PRIVATE "${RANGEGEN_NVTX_INCLUDE_DIR}")
    target_link_libraries(${target} PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
    set_target_properties(${target} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/tracer"
        LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/tracer")
endfunction()

set(tracer_programs calls lifetime)
if(EXISTS "${RANGEGEN_NVTX_INCLUDE_DIR}/nvtx3/nvToolsExtCounters.h")
    list(APPEND tracer_programs payloads)
endif()
foreach(program IN LISTS tracer_programs)
    add_executable(tracer_${program}
        "${CMAKE_CURRENT_LIST_DIR}/${program}.c" "${CMAKE_CURRENT_LIST_DIR}/scenario.c")
    tracer_subject(tracer_${program})
endforeach()

add_library(tracer_plugin MODULE "${CMAKE_CURRENT_LIST_DIR}/plugin.c")
tracer_subject(tracer_plugin)
