#!/usr/bin/env bash
# Installs what is missing of the named groups of scripts/packages.txt.
set -euo pipefail

missing=()
for group in "$@"; do
    while read -r package; do
        status=$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null || true)
        [[ $status == installed ]] || missing+=("$package")
    done < <(awk -v wanted="[$group]" '/^\[/ { inside = $0 == wanted; next } inside && NF' \
        "$(dirname "$0")/packages.txt")
done
((${#missing[@]} > 0)) || exit 0

as_root=(env DEBIAN_FRONTEND=noninteractive)
((EUID == 0)) || as_root=(sudo "${as_root[@]}")
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}"
