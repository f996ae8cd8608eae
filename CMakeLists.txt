cmake_minimum_required(VERSION 4.4)
project(rangegen VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Typed, documented profiler ranges from a YAML spec")

set(needs_generator ON)
if(CMAKE_CROSSCOMPILING OR RANGEGEN_GENERATOR)
    set(needs_generator OFF)
endif()

include(CMakeDependentOption)
option(RANGEGEN_NVTX "Send ranges to NVTX tools" ON)
option(RANGEGEN_FETCH_NVTX "Download a pinned NVTX release if none is found" OFF)
option(RANGEGEN_BUILD_GENERATOR "Build the rangegen command, which needs libyaml" ${needs_generator})
cmake_dependent_option(RANGEGEN_BUILD_SAMPLES "Build the samples" ${PROJECT_IS_TOP_LEVEL}
                       RANGEGEN_BUILD_GENERATOR OFF)
option(RANGEGEN_BUILD_TESTS "Build the tests" OFF)
option(RANGEGEN_INSTALL "Install the runtime, its headers and its packages" ON)
option(RANGEGEN_WERROR "Make warnings in rangegen's own source errors" OFF)

# Not an option, whose cached value would stop following BUILD_SHARED_LIBS.
if(DEFINED RANGEGEN_SHARED)
    set(BUILD_SHARED_LIBS ${RANGEGEN_SHARED})
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/AddRanges.cmake)
include(cmake/Warnings.cmake)
find_package(Threads REQUIRED)
if(RANGEGEN_NVTX)
    include(cmake/Nvtx.cmake)
endif()

# A parent project builds a command only when it needs it, and never installs it.
set(on_demand "")
if(NOT PROJECT_IS_TOP_LEVEL)
    set(on_demand EXCLUDE_FROM_ALL)
endif()

add_subdirectory(runtime)
add_subdirectory(tracer ${on_demand})
if(RANGEGEN_BUILD_GENERATOR)
    add_subdirectory(gen ${on_demand})
endif()
if(RANGEGEN_BUILD_SAMPLES)
    add_subdirectory(samples)
endif()
if(RANGEGEN_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

if(RANGEGEN_INSTALL)
    include(cmake/Install.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Package.cmake)
endif()
