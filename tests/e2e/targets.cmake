# The runtime's private functions are hidden in the library, so the unit test compiles them again.
rangegen_unit_test(runtime_text Threads::Threads ${CMAKE_DL_LIBS})
foreach(part format os settings store)
    target_sources(unit_runtime_text PRIVATE "${PROJECT_SOURCE_DIR}/runtime/${part}.c")
endforeach()
target_include_directories(unit_runtime_text PRIVATE "${PROJECT_SOURCE_DIR}/include")
target_compile_options(unit_runtime_text PRIVATE "-iquote${PROJECT_SOURCE_DIR}/runtime")
