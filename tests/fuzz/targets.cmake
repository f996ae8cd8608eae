# Every build compiles the target, so that it can't rot. Only tests/fuzz/run links it.
add_library(fuzz_spec_object OBJECT "${CMAKE_CURRENT_LIST_DIR}/spec.c")
rangegen_own_target(fuzz_spec_object)
target_link_libraries(fuzz_spec_object PUBLIC rangegen_generator_core)

if(CMAKE_C_FLAGS MATCHES "fuzzer-no-link")
    add_executable(fuzz_spec)
    target_link_libraries(fuzz_spec PRIVATE fuzz_spec_object)
    target_link_options(fuzz_spec PRIVATE -fsanitize=fuzzer)
endif()
