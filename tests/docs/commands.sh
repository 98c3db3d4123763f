# The commands that the manual's examples may use, kept small and kept on this machine. examples_test.sh sources this.
# shellcheck shell=bash disable=SC2154

real_path=$PATH
packages=$(dirname "$(find "$HOME/.local" -name wick.pc)")${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}

# The note lets a failure be seen even on the left of a && or inside a $(), where `set -e` would miss it.
fail() {
    echo "$1" >&2
    : >"$work/failed"
    exit 1
}

run() {
    PATH=$real_path command "$@" || fail "failed: $*"
}

command_not_found_handle() {
    fail "$1 is not in tests/docs/commands.sh; to pass it over, put <!-- test: skip $1 --> before the block"
}

real_cc() {
    # shellcheck disable=SC2086 # The build's flags are several words.
    run "$WICK_CC" $WICK_CFLAGS "$@"
}

# A program with a window gets the probe, which ends it.
cc() {
    if [[ " $* " == *" -lSDL2 "* ]]; then
        real_cc "$work/window_probe.o" -Wl,--wrap=SDL_RenderPresent "$@"
    else
        real_cc "$@"
    fi
}

pkg-config() {
    PKG_CONFIG_PATH=$packages run pkg-config "$@"
}

make() {
    local word
    for word in "$@"; do
        [[ $word == *=* ]] || run grep -q "^$word:" "$source_folder/Makefile"
    done
}

wick() {
    local words=() prefix=() size=(--size 64x64) length=(--duration 0.1) is_live=false
    [[ $1 != play ]] || is_live=true
    while (($# > 0)); do
        case $1 in
        --size)
            ((${2/x/*} > 64 * 64)) || size=(--size "$2")
            shift
            ;;
        --duration)
            $is_live || words+=("$1" "$2")
            shift
            ;;
        --instances)
            words+=("$1" 2)
            shift
            ;;
        --ddp)
            prefix=("$work/led_receiver")
            shift
            ;;
        --ddp=* | --size=*) fail "write a space in place of the = in $1" ;;
        *) words+=("$1") ;;
        esac
        shift
    done
    case ${words[0]} in
    play) words+=("${size[@]}" "${length[@]}") ;;
    render | bench) words+=("${size[@]}" --threads 1) ;;
    esac
    run "${prefix[@]}" "$work/wick" "${words[@]}"
}

# recipes_test.sh runs these two in earnest. Here they only hand their arguments to the command.
examples/render-parallel.sh() {
    wick render --frames "$1" --range 0:1 "${@:3}"
}

examples/render-slurm.sh() {
    examples/render-parallel.sh "$@"
}

sbatch() {
    "${@:2}"
}
