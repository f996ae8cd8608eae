add_library(rangegen_runtime
    check.c events.c fork.c format.c os.c public.c registry.c roctx.c settings.c several.c stack.c
    store.c threads.c)
add_library(rangegen::runtime ALIAS rangegen_runtime)
rangegen_own_target(rangegen_runtime)

if(RANGEGEN_NVTX)
    target_sources(rangegen_runtime PRIVATE nvtx.c nvtx_batch.c nvtx_schemas.c nvtx_sites.c)
    target_include_directories(rangegen_runtime SYSTEM PRIVATE "${RANGEGEN_NVTX_INCLUDE_DIR}")
else()
    target_sources(rangegen_runtime PRIVATE nvtx_none.c)
endif()

target_include_directories(rangegen_runtime PUBLIC
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(rangegen_runtime PRIVATE pthread ${CMAKE_DL_LIBS})
set_target_properties(rangegen_runtime PROPERTIES
    OUTPUT_NAME rangegen EXPORT_NAME runtime
    VERSION ${PROJECT_VERSION} SOVERSION 1
    POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden
    ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib"
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

# The static runtime exports nothing, so that each shared object keeps to its own copy.
target_compile_definitions(rangegen_runtime PRIVATE
    RANGEGEN_IMPL_VISIBILITY="$<IF:$<BOOL:${BUILD_SHARED_LIBS}>,default,hidden>")
if(BUILD_SHARED_LIBS)
    target_link_options(rangegen_runtime PRIVATE
        "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
endif()
