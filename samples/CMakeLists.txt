# cuda_streams is a project of its own, so that this one needs no CUDA.

# Builds bin/NAME from one source file and links it with the targets that follow.
function(add_sample name source)
    add_executable(${name} ${source})
    rangegen_own_target(${name})
    target_link_libraries(${name} PRIVATE ${ARGN} Threads::Threads)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
endfunction()

rangegen_add_ranges(query_engine_ranges SPEC ../ranges.yaml DOCS ../docs/ranges.md)
add_sample(query_engine query_engine/main.c query_engine_ranges)

rangegen_add_ranges(timers_ranges SPEC timers/ranges.yaml STRICT)
add_sample(timers timers/main.c timers_ranges)

rangegen_add_ranges(typed_payloads_ranges SPEC typed_payloads/ranges.yaml STRICT)
add_sample(typed_payloads typed_payloads/main.c typed_payloads_ranges)

rangegen_add_ranges(async_requests_ranges SPEC async_requests/ranges.yaml STRICT)
add_sample(async_requests async_requests/main.c async_requests_ranges)

rangegen_add_ranges(async_requests_off_ranges SPEC async_requests/ranges.yaml MAX_VERBOSITY off)
add_sample(async_requests_off async_requests/main.c async_requests_off_ranges)
target_compile_definitions(async_requests_off PRIVATE RANGEGEN_DISABLE)

include(CheckLanguage)
check_language(CXX)
if(NOT CMAKE_CXX_COMPILER)
    message(STATUS "rangegen: no C++ compiler, so two samples are left out")
    return()
endif()
enable_language(CXX)

add_sample(plugin_domains plugin_domains/main.cpp rangegen::runtime)

rangegen_add_ranges(verbose_levels_ranges SPEC verbose_levels/ranges.yaml STRICT)
add_sample(verbose_levels verbose_levels/main.cpp verbose_levels_ranges)

rangegen_add_ranges(verbose_levels_on_ranges SPEC verbose_levels/ranges.yaml MAX_VERBOSITY verbose)
add_sample(verbose_levels_on verbose_levels/main.cpp verbose_levels_on_ranges)
