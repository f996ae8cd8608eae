cmake_minimum_required(VERSION 3.21)
project(rangegen VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Typed, documented profiler ranges from a YAML spec")

option(RANGEGEN_NVTX "Send ranges to NVTX tools" ON)
option(RANGEGEN_FETCH_NVTX "Download a pinned NVTX release if none is found" OFF)
option(RANGEGEN_BUILD_TESTS "Build the tests" OFF)
option(RANGEGEN_WERROR "Make warnings in rangegen's own source errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Warnings.cmake)
find_package(Threads REQUIRED)
if(RANGEGEN_NVTX)
    include(cmake/Nvtx.cmake)
endif()

foreach(part gen runtime tracer)
    if(EXISTS "${PROJECT_SOURCE_DIR}/${part}/CMakeLists.txt")
        add_subdirectory(${part})
    endif()
endforeach()

if(RANGEGEN_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
