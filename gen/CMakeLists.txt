if((CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_C_COMPILER_VERSION VERSION_LESS 16) OR
   (CMAKE_C_COMPILER_ID STREQUAL "Clang" AND CMAKE_C_COMPILER_VERSION VERSION_LESS 22))
    message(FATAL_ERROR
        "The rangegen command needs GCC 16 or Clang 22, but ${CMAKE_C_COMPILER} is version "
        "${CMAKE_C_COMPILER_VERSION}. To keep this compiler for the runtime, build the command on "
        "its own and pass -DRANGEGEN_BUILD_GENERATOR=OFF -DRANGEGEN_GENERATOR=/path/to/rangegen.")
endif()

find_path(RANGEGEN_YAML_INCLUDE_DIR yaml.h)
find_library(RANGEGEN_YAML_LIBRARY yaml)
if(NOT RANGEGEN_YAML_INCLUDE_DIR OR NOT RANGEGEN_YAML_LIBRARY)
    message(FATAL_ERROR
        "The rangegen command needs libyaml. Install libyaml-dev (Debian, Ubuntu), libyaml-devel "
        "(Fedora) or yaml (conda-forge), or add its prefix to CMAKE_PREFIX_PATH. To build only "
        "the runtime, pass -DRANGEGEN_BUILD_GENERATOR=OFF.")
endif()

# All but main(), so that unit tests and the fuzzer link what the command runs.
file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(rangegen_generator_core STATIC ${sources})
rangegen_own_target(rangegen_generator_core)
target_compile_definitions(rangegen_generator_core PRIVATE RANGEGEN_VERSION="${PROJECT_VERSION}")
target_include_directories(rangegen_generator_core INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(rangegen_generator_core SYSTEM PRIVATE "${RANGEGEN_YAML_INCLUDE_DIR}")
target_link_libraries(rangegen_generator_core PRIVATE "${RANGEGEN_YAML_LIBRARY}")

add_executable(rangegen_generator main.c)
add_executable(rangegen::generator ALIAS rangegen_generator)
rangegen_own_target(rangegen_generator)
target_link_libraries(rangegen_generator PRIVATE rangegen_generator_core)
set_target_properties(rangegen_generator PROPERTIES
    OUTPUT_NAME rangegen
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

install(TARGETS rangegen_generator)
install(FILES ../docs/rangegen.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
# A copy of what `rangegen schema` prints, so that cross builds can install it. A test keeps it true.
install(FILES rangegen.schema.json DESTINATION "${CMAKE_INSTALL_DATADIR}/rangegen")
