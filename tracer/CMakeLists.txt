if(NOT RANGEGEN_NVTX)
    return()
endif()

# The library that NVTX loads into the traced program.
add_library(rangegen_trace_inject MODULE inject/core.c inject/registry.c inject/stream.c)
rangegen_own_target(rangegen_trace_inject)
set_target_properties(rangegen_trace_inject PROPERTIES
    OUTPUT_NAME rangegen-trace
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin"
    C_VISIBILITY_PRESET hidden)
target_include_directories(rangegen_trace_inject BEFORE PRIVATE .)
target_include_directories(rangegen_trace_inject SYSTEM PRIVATE "${RANGEGEN_NVTX_INCLUDE_DIR}")
target_compile_definitions(rangegen_trace_inject PRIVATE NVTX_NO_IMPL)
target_compile_options(rangegen_trace_inject PRIVATE -fno-plt)
target_link_libraries(rangegen_trace_inject PRIVATE Threads::Threads)
# Its thread destructor and fork handler must outlive any dlclose.
target_link_options(rangegen_trace_inject PRIVATE "LINKER:-z,nodelete")

if(EXISTS "${RANGEGEN_NVTX_INCLUDE_DIR}/nvtx3/nvToolsExtCounters.h")
    target_sources(rangegen_trace_inject PRIVATE
        inject/counter.c inject/extension.c inject/payload.c inject/schema.c)
    target_compile_definitions(rangegen_trace_inject PRIVATE TRACER_EXTENSIONS)
else()
    message(STATUS "rangegen-trace: these NVTX headers have no payload schemas or counters")
endif()

# The launcher. It shares the generator's text handling, which needs no libyaml.
add_executable(rangegen_trace
    launcher/catalog.c launcher/chrome.c launcher/command.c launcher/decode.c launcher/event.c
    launcher/main.c launcher/map.c launcher/number.c launcher/output.c launcher/palette.c
    launcher/reader.c launcher/replay.c launcher/report.c launcher/rows.c launcher/session.c
    launcher/summary.c ../gen/arena.c ../gen/buffer.c ../gen/json.c ../gen/text.c)
rangegen_own_target(rangegen_trace)
set_target_properties(rangegen_trace PROPERTIES
    OUTPUT_NAME rangegen-trace
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
target_include_directories(rangegen_trace BEFORE PRIVATE . ../gen)
add_dependencies(rangegen_trace rangegen_trace_inject)

file(RELATIVE_PATH library_folder
     "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}/rangegen")
target_compile_definitions(rangegen_trace PRIVATE
    TRACER_VERSION="${PROJECT_VERSION}"
    TRACER_LIBRARY_FOLDER="${library_folder}"
    TRACER_LIBRARY_NAME="$<TARGET_FILE_NAME:rangegen_trace_inject>")

install(TARGETS rangegen_trace RUNTIME DESTINATION "${CMAKE_INSTALL_BINDIR}")
install(TARGETS rangegen_trace_inject LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}/rangegen")
install(FILES ../docs/rangegen-trace.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
