# shellcheck shell=bash
# NVIDIA's tools for the tests, from conda-forge. None needs a GPU. Source setup.sh first.

# Prints the folder that holds some packages, which is outside the checkout and filled only once.
conda_folder() {
    local folder=${XDG_CACHE_HOME:-$HOME/.cache}/rangegen/$1
    if [[ ! -e $folder/complete ]]; then
        command -v micromamba >/dev/null || fail "micromamba is not on the PATH, and installing $1 needs it"
        say "Installing $1 from conda-forge into $folder" >&2
        rm -rf "$folder"
        micromamba create -y -q -p "$folder" -c conda-forge "${@:2}" >&2 || fail "could not install $1"
        touch "$folder/complete"
    fi
    echo "$folder"
}

# Prints the path of the nsys that comes with a version of Nsight Compute.
conda_nsys() {
    local folder
    folder=$(conda_folder "nsys-$1" --no-deps "nsight-compute=$1") &&
        ls -d "$folder"/nsight-compute-*/host/target-linux-x64/nsys
}

# Exports NSYS, NSYS_2025, NSYS_2024 and NVTX12_INCLUDE for the tests and nvtx3_ROOT for CMake, and
# puts an nvcc on the PATH.
install_nvidia_tools() {
    NSYS=$(conda_nsys 2026.1.0.9)
    NSYS_2025=$(conda_nsys 2025.3.1.4)
    NSYS_2024=$(conda_nsys 2024.3.2.3)
    nvtx3_ROOT=$(conda_folder nvtx-13.2 --no-deps cuda-nvtx-dev=13.2)
    NVTX12_INCLUDE=$(conda_folder nvtx-12.4 --no-deps cuda-nvtx-dev=12.4)/targets/x86_64-linux/include
    export NSYS NSYS_2025 NSYS_2024 nvtx3_ROOT NVTX12_INCLUDE
    if ! command -v nvcc >/dev/null; then
        PATH=$PATH:$(conda_folder nvcc-13.2 cuda-nvcc-impl=13.2)/bin
        export NVCC_CCBIN=/usr/bin/g++ # It refuses GCC 16.
    fi
}
