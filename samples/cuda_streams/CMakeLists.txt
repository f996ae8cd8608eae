# A project of its own, which needs nvcc and an installed rangegen.
cmake_minimum_required(VERSION 4.4)
project(cuda_streams LANGUAGES CUDA)

find_package(rangegen REQUIRED)
rangegen_add_ranges(cuda_streams_ranges SPEC ranges.yaml STRICT)

add_executable(cuda_streams main.cu)
target_compile_features(cuda_streams PRIVATE cuda_std_20)
target_link_libraries(cuda_streams PRIVATE cuda_streams_ranges)
