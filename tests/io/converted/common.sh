# shellcheck shell=bash
# For tests that build what the command has converted. They start in an empty folder.
source_folder=$2
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder" || exit

strict=(-Wall -Wextra -pedantic -Wshadow -Wconversion -Werror -I"$source_folder/include")
read -ra build_flags <<<"$WICK_CFLAGS"

fail() {
    echo "$*" >&2
    exit 1
}

# Usage: build PROGRAM ARGUMENT...
build() {
    "$WICK_CC" -std=c11 "${strict[@]}" "${build_flags[@]}" -o "$@" "$WICK_CORE" -lm -pthread
}

# Usage: build_as_cpp ARGUMENT...
build_as_cpp() {
    "$WICK_CC" -x c++ -std=c++11 "${strict[@]}" -fsyntax-only "$@"
}

# Usage: refuses MESSAGE COMMAND...
refuses() {
    local status=0
    "${@:2}" 2>message || status=$?
    if ((status != 1)) || ! grep -qF -- "$1" message; then
        fail "${*:2} gave $status and \"$(cat message)\", not \"$1\""
    fi
}
