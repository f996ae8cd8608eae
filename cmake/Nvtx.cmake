# Sets RANGEGEN_NVTX_INCLUDE_DIR to the folder that holds nvtx3/nvToolsExt.h.
find_path(RANGEGEN_NVTX_INCLUDE_DIR nvtx3/nvToolsExt.h PATHS /usr/local/cuda/include REQUIRED)
