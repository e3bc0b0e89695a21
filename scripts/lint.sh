#!/usr/bin/env bash
# Checks the format and style of all code. It needs the build folder that scripts/test.sh makes.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/install_packages.sh lint
git ls-files -z '*.cpp' '*.h' '*.c' | xargs -0 clang-format --dry-run --Werror
git ls-files -z '*.sh' '*.sbatch' .ci/run | xargs -0 shellcheck
git ls-files -z '*.py' | xargs -0 flake8 --max-line-length 100
git ls-files -z '*.py' | xargs -0 mypy --config-file scripts/mypy.ini

# The units are whole folders, so each header is parsed once a folder and not once a file.
sed -n 's/^  "file": "\(.*\)",\?$/\1/p' build/compile_commands.json | sort -u |
    xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy -p build --quiet --config-file=.clang-tidy \
        --extra-arg=-Wno-unknown-warning-option 2> >(grep -v 'generated\.$' >&2)
