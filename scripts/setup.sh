#!/usr/bin/env bash
# Installs the libraries and builds build/fairroll.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/install_packages.sh build
cmake -S . -B build -DFAIRROLL_TESTS=OFF --log-level=WARNING
cmake --build build --target fairroll_program --parallel "$(nproc)"
