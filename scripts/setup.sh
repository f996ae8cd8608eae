# shellcheck shell=bash
# Set-up that the other scripts share. Sourcing it changes to the repository's root.

set -euo pipefail
CDPATH='' cd -- "$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")/.."

# GCC 16 and CMake 4.4 are the user's own. Debian's g++ is a host compiler that nvcc accepts.
BUILD_PACKAGES=(g++ libc6-dev ninja-build libyaml-dev git ca-certificates)
# shellcheck disable=SC2034 # For the scripts that source this one.
TEST_PACKAGES=("${BUILD_PACKAGES[@]}" make clang-22 check pkg-config cmark-gfm python3-pytest
    python3-jsonschema python3-yaml binutils file dpkg-dev man-db)

say() {
    printf '\n== %s\n' "$*"
}

fail() {
    printf '%s: error: %s\n' "$0" "$*" >&2
    exit 1
}

# Installs those of the given Debian packages that are missing.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        say "There is no apt-get, so make sure that you have the likes of: $*"
        return
    fi
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "there is no sudo; as root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    say "Installing ${missing[*]}"
    "${as_root[@]}" apt-get update -qq || echo "apt-get update failed; trying the lists that it has" >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" ||
        fail "could not install ${missing[*]}"
}

# Configures and builds a preset in build/PRESET. More arguments go to the configure step.
build() {
    command -v cmake >/dev/null || fail "there is no cmake on the PATH; rangegen needs CMake 4.4"
    say "Building build/$1"
    cmake --preset "$1" -DRANGEGEN_FETCH_NVTX=ON "${@:2}"
    cmake --build --preset "$1"
}
