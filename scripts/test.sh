#!/usr/bin/env bash
# Installs what the tests need, builds everything and runs them. Arguments go to CMake, and
# FAIRROLL_BUILD names another folder than build.
set -euo pipefail
cd "$(dirname "$0")/.."

build=${FAIRROLL_BUILD:-build}
scripts/install_packages.sh build test
cmake -S . -B "$build" -DFAIRROLL_TESTS=ON --log-level=WARNING "$@"
cmake --build "$build" --parallel "$(nproc)"
ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure --no-tests=error --timeout 600
