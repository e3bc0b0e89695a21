#!/usr/bin/env bash
# Installs what is missing of the named groups of scripts/packages.txt.
set -euo pipefail
cd "$(dirname "$0")/.."

missing=()
missing_from_conda=()
for group in "$@"; do
    while read -r package; do
        if [[ $package == conda-forge:* ]]; then
            package=${package#*:}
            compgen -G "build-tools/conda-meta/${package/=/-}-*" >/dev/null ||
                missing_from_conda+=("$package")
            continue
        fi
        status=$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null || true)
        [[ $status == installed ]] || missing+=("$package")
    done < <(awk -v wanted="[$group]" '/^\[/ { inside = $0 == wanted; next } inside && NF' \
        scripts/packages.txt)
done

if ((${#missing_from_conda[@]} > 0)); then
    [[ -d build-tools/conda-meta ]] && action=install || action=create
    micromamba "$action" --yes --quiet --prefix "$PWD/build-tools" --override-channels \
        --channel conda-forge "${missing_from_conda[@]}"
fi
((${#missing[@]} > 0)) || exit 0

as_root=(env DEBIAN_FRONTEND=noninteractive)
((EUID == 0)) || as_root=(sudo "${as_root[@]}")
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}"
