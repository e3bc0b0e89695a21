#!/usr/bin/env bash
# Installs what the tests need, builds everything and runs them. Arguments go to CMake.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/install_packages.sh build test
cmake -S . -B build -G Ninja -DFAIRROLL_TESTS=ON --log-level=WARNING "$@"
cmake --build build --parallel "$(nproc)"
ctest --test-dir build --parallel "$(nproc)" --output-on-failure --no-tests=error
