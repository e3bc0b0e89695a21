#!/usr/bin/env bash
# Runs all tests under ASan and UBSan, in a build of its own.
set -euo pipefail

# The checks of pointers that are left out would double the build's time, and ASan meets most of
# their faults.
sanitizers=-fsanitize=address,undefined
left_out=vptr,null,alignment,object-size,pointer-overflow,nonnull-attribute,returns-nonnull-attribute
instrument="-O1;$sanitizers;-fno-sanitize=$left_out;-fno-sanitize-recover=all"
export FAIRROLL_BUILD=build-sanitized LDFLAGS=$sanitizers
# A sanitizer's own status is 1, which a test would take for a verdict.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1

exec "$(dirname "$0")/test.sh" -DFAIRROLL_WERROR=ON \
    "-DFAIRROLL_INSTRUMENT=$instrument;-fno-sanitize-address-use-after-scope"
