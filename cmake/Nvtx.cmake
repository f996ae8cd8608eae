# Sets RANGEGEN_NVTX_INCLUDE_DIR to the folder that holds nvtx3/nvToolsExt.h, or stops.

set(RANGEGEN_NVTX_REPOSITORY "https://github.com/NVIDIA/NVTX.git"
    CACHE STRING "Where RANGEGEN_FETCH_NVTX downloads from")
set(RANGEGEN_NVTX_COMMIT aeda87dd3a913acce29407b6555ddebff98a9e53 # v3.7.0
    CACHE STRING "What RANGEGEN_FETCH_NVTX downloads")
mark_as_advanced(RANGEGEN_NVTX_REPOSITORY RANGEGEN_NVTX_COMMIT)

# Does nothing once the headers are found. They suit every architecture, so no sysroot applies.
function(rangegen_look_for_nvtx)
    find_path(RANGEGEN_NVTX_INCLUDE_DIR nvtx3/nvToolsExt.h ${ARGN}
              PATH_SUFFIXES include c/include "targets/${CMAKE_SYSTEM_PROCESSOR}-linux/include"
                            targets/sbsa-linux/include
              DOC "The folder that holds nvtx3/nvToolsExt.h")
endfunction()

function(rangegen_look_in_nvtx_package)
    if(NOT TARGET nvtx3-c AND NOT TARGET nvtx3::nvtx3-c)
        find_package(nvtx3 CONFIG QUIET)
    endif()
    foreach(target nvtx3::nvtx3-c nvtx3-c)
        if(TARGET ${target})
            get_target_property(folders ${target} INTERFACE_INCLUDE_DIRECTORIES)
            list(TRANSFORM folders REPLACE "^\\$<BUILD_INTERFACE:(.*)>$" "\\1")
            rangegen_look_for_nvtx(PATHS ${folders} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
        endif()
    endforeach()
endfunction()

# Not FindCUDAToolkit, which wants CUDA's libraries too and would choose a toolkit for the parent.
function(rangegen_look_in_cuda_toolkit)
    find_program(nvcc_on_path nvcc NO_CACHE)
    set(nvcc_toolkit "")
    if(nvcc_on_path)
        # It may be a wrapper script, so ask it. It answers only if its host compiler runs.
        execute_process(COMMAND "${nvcc_on_path}" --dryrun -c any.cu OUTPUT_QUIET ERROR_VARIABLE settings)
        if(settings MATCHES "#\\$ TOP=([^\n]+)")
            file(REAL_PATH "${CMAKE_MATCH_1}" nvcc_toolkit)
        else()
            file(REAL_PATH "${nvcc_on_path}" nvcc_on_path)
            cmake_path(SET nvcc_toolkit NORMALIZE "${nvcc_on_path}/../..")
        endif()
    endif()
    rangegen_look_for_nvtx(NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
        PATHS ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES} ${CUDAToolkit_INCLUDE_DIRS} ${CUDAToolkit_ROOT}
              ENV CUDAToolkit_ROOT ENV CUDA_HOME ENV CUDA_PATH ${nvcc_toolkit} /usr/local/cuda)
endfunction()

function(rangegen_fetch_nvtx advice)
    message(STATUS "rangegen: downloading NVTX from ${RANGEGEN_NVTX_REPOSITORY}")
    set(folder "${PROJECT_BINARY_DIR}/nvtx")
    file(MAKE_DIRECTORY "${folder}")
    foreach(step "init;-q" "fetch;-q;--depth=1;--;${RANGEGEN_NVTX_REPOSITORY};${RANGEGEN_NVTX_COMMIT}"
                 "checkout;-q;--force;FETCH_HEAD")
        execute_process(COMMAND git ${step} WORKING_DIRECTORY "${folder}"
                        RESULT_VARIABLE status ERROR_VARIABLE reason)
        if(NOT status EQUAL 0)
            message(FATAL_ERROR "rangegen could not download NVTX from ${RANGEGEN_NVTX_REPOSITORY} "
                                "(git: ${status}):\n ${reason}${advice}")
        endif()
    endforeach()
    rangegen_look_for_nvtx(PATHS "${folder}" NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
endfunction()

function(rangegen_find_nvtx)
    string(CONCAT advice
        "Do one of these:\n"
        "  install the CUDA Toolkit, or the nvtx3 CMake package\n"
        "  pass -DRANGEGEN_NVTX_INCLUDE_DIR=<the folder that holds nvtx3/nvToolsExt.h>\n"
        "  pass -DRANGEGEN_NVTX=OFF to build without NVTX, for ROCTx and timers only\n")
    if(NOT RANGEGEN_NVTX_INCLUDE_DIR)
        rangegen_look_in_nvtx_package()
        rangegen_look_for_nvtx(HINTS ${nvtx3_ROOT} ENV nvtx3_ROOT
            NO_SYSTEM_ENVIRONMENT_PATH NO_CMAKE_SYSTEM_PATH NO_CMAKE_FIND_ROOT_PATH)
        if(NOT RANGEGEN_NVTX_INCLUDE_DIR AND NOT CMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit)
            rangegen_look_in_cuda_toolkit()
        endif()
    endif()
    rangegen_look_for_nvtx()
    if(NOT RANGEGEN_NVTX_INCLUDE_DIR AND RANGEGEN_FETCH_NVTX)
        rangegen_fetch_nvtx("${advice}")
    elseif(NOT RANGEGEN_NVTX_INCLUDE_DIR)
        string(APPEND advice "  pass -DRANGEGEN_FETCH_NVTX=ON to download them\n")
    endif()

    if(NOT RANGEGEN_NVTX_INCLUDE_DIR)
        message(FATAL_ERROR "rangegen found no NVTX headers. ${advice}")
    elseif(NOT EXISTS "${RANGEGEN_NVTX_INCLUDE_DIR}/nvtx3/nvToolsExt.h")
        message(FATAL_ERROR "RANGEGEN_NVTX_INCLUDE_DIR is \"${RANGEGEN_NVTX_INCLUDE_DIR}\", which "
                            "holds no nvtx3/nvToolsExt.h. ${advice}")
    endif()
    include(FindPackageMessage)
    find_package_message(rangegen_nvtx "rangegen: NVTX is in ${RANGEGEN_NVTX_INCLUDE_DIR}"
                         "${RANGEGEN_NVTX_INCLUDE_DIR}")
endfunction()

rangegen_find_nvtx()
