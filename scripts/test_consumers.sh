#!/usr/bin/env bash
# Builds and runs the separate project in tests/consumers.
#
# usage: scripts/test_consumers.sh [installed|fetched|both] [BUILD_FOLDER]
#   installed  installs the library from BUILD_FOLDER (default: build), and uses find_package
#   fetched    has FetchContent clone this repository's HEAD, and compiles the library again
#
# CMake itself reads CMAKE_CXX_COMPILER_LAUNCHER and CMAKE_BUILD_TYPE from the environment.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
ways=${1:-both}
build=${2:-$root/build}
if [[ ! $ways =~ ^(installed|fetched|both)$ ]]; then
    echo "usage: $0 [installed|fetched|both] [BUILD_FOLDER]" >&2
    exit 2
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

build_and_run() {
    local folder=$scratch/$1
    shift
    cmake -S "$root/tests/consumers" -B "$folder" -G Ninja --log-level=WARNING "$@"
    cmake --build "$folder" --parallel "$(nproc)" --target without_gtest with_gtest
    "$folder/without_gtest"
    "$folder/with_gtest"
}

if [[ $ways != fetched ]]; then
    cmake --install "$build" --component Development --prefix "$scratch/prefix"
    build_and_run installed -DCMAKE_PREFIX_PATH="$scratch/prefix"
fi
if [[ $ways != installed ]]; then
    build_and_run fetched -DFAIRROLL_GIT_URL="file://$root" \
        -DFAIRROLL_GIT_TAG="$(git -C "$root" rev-parse HEAD)"
fi
