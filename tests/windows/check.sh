#!/usr/bin/env bash
# Usage: tests/windows/check.sh WINDOWS_BUILD NATIVE_BUILD
# Runs the Windows build under Wine. The native build, with its command and determinism_hashes, has the right answers.
set -euo pipefail

here=$(realpath "$(dirname "$0")")
root=${here%/*/*}
build=$(realpath "$1")
native=$(realpath "$2")
work=$(mktemp -d)
export WINEPREFIX=$work/wine WINEDEBUG=-all LC_ALL=C.UTF-8
trap 'wineserver -k; rm -rf "$work"' EXIT

# Wine would take a quarter of a minute to fill a prefix with copies of its libraries. Links to them will do.
mkdir -p "$WINEPREFIX"/{drive_c/windows,dosdevices} "$work"/{bin,d}
cp -rs /usr/lib/x86_64-linux-gnu/wine/x86_64-windows "$WINEPREFIX/drive_c/windows/system32"
ln -s ../drive_c "$WINEPREFIX/dosdevices/c:"
ln -s "$work/d" "$WINEPREFIX/dosdevices/d:"
ln -s / "$WINEPREFIX/dosdevices/z:"
echo disable >"$WINEPREFIX/.update-timestamp"
wineserver -p
cp "$build/src/cli/wick.exe" "$work/bin" # Alone, as it must need no DLL.
cd "$work/d"

fail() {
    echo "$*" >&2
    exit 1
}

compile() {
    x86_64-w64-mingw32-gcc -O1 -ffp-contract=off -static -I"$root/include" -I"$root/src" -o "$work/bin/$1.exe" "${@:2}"
}

windows() {
    wine "$work/bin/wick.exe" "$@"
}

linux() {
    "$native/src/cli/wick" "$@"
}

# Usage: refuses MESSAGE ARGUMENT...
refuses() {
    local status=0
    windows "${@:2}" 2>"$work/errors" || status=$?
    if ((status != 1)) || ! grep -qF -- "$1" "$work/errors"; then
        fail "wick ${*:2} gave $status and \"$(<"$work/errors")\", not 1 and \"$1\""
    fi
}

same_output() {
    windows "$@" | cmp - <(linux "$@") || fail "wick $* prints something else on Windows"
}

# Those with something in them.
begun_drafts() {
    find . -name '.wick-*' -size +0
}

leaves_no_draft() {
    [[ -z $(find . -name '.wick-*') ]] || fail "a draft was left behind"
}

# Usage: await COMMAND...
await() {
    for _ in {1..1200}; do
        [[ -z $("$@") ]] || return 0
        sleep 0.05
    done
    fail "in a minute, nothing came of: $*"
}

# Runs wick in a console, with standard input for its keyboard.
in_console() {
    SHELL=/bin/bash timeout 60 script -qfec "stty rows 10 cols 80; exec wine $work/bin/wick.exe ${*@Q}" /dev/null >console.txt
}

small=(--size 48x32 --frames 4)
sheet=(--size 48x32 --sheet 2x2 --background transparent)
effect=огонь/炎🔥.json

# Usage: write_effect PATH IMAGE
write_effect() {
    printf '{"wick": 1, "layers": [{"type": "particles", "name": "main", "rate": 200, "life": 0.5, "speed": 2,
        "spread": 40, "size": 0.15, "texture": "%s"}]}' "$2" >"$1"
}

mkdir -p огонь/图 want/{a,b} 出力/{a,b}
linux render campfire --size 16x16 --background transparent -o огонь/图/искра✨.png
write_effect "$effect" 图/искра✨.png

check_hashes() {
    local tests=$root/tests/determinism
    compile hashes -I"$tests" "$tests/hashes.c" "$native"/tests/determinism/converted/*.c "$build/libwick.a"
    wine "$work/bin/hashes.exe" >"$work/hashes"
    "$tests/compare.sh" tr -d '\r' <"$work/hashes"
}

check_library() {
    compile host "$here/host.c" "$build/src/io/libwick_io.a" "$build/libwick.a" -lz
    wine "$work/bin/host.exe" | tr -d '\r' | cmp - <(linux convert "$effect" -o -)
}

check_sheets() {
    local atlas
    for atlas in лист.json лист.tres; do
        linux render "$effect" "${sheet[@]}" -o want/a/🔥.png --atlas "want/b/$atlas"
        windows render 'D:\огонь\炎🔥.json' "${sheet[@]}" --threads 3 -o '出力\A\🔥.png' --atlas "d:出力/b/$atlas"
    done
    linux render campfire "${small[@]}" -o want/кадр%02d.png
    windows render campfire "${small[@]}" -o '出力\кадр%02d.png'
    diff -r want 出力
    refuses "on another drive" render campfire "${sheet[@]}" -o 'C:\sheet.png' --atlas sheet.json
}

check_paths() {
    local image long
    linux render "$effect" --size 48x32 -o want.png
    for image in '图\\искра✨.png' 'D:\\огонь\\图\\искра✨.png' '..\\огонь/图/ИСКРА✨.PNG'; do
        write_effect огонь/other.json "$image"
        windows render 'огонь\other.json' --size 48x32 -o got.png
        cmp want.png got.png
    done
    long=$(printf 'a-folder-with-a-long-name/%.0s' {1..12})
    mkdir -p "$long"
    cp -r огонь "$long"
    windows render "$long$effect" --size 48x32 -o "${long}got.png"
    cmp want.png "${long}got.png"

    windows check 'огонь\*.json'
    refuses "нет🔥.json: No such file" check нет🔥.json
    refuses "Is a directory" check '.\огонь'
    windows convert "$effect" -o '出力\копия.json'
    linux convert "$effect" -o want/копия.json
    diff -r want 出力
}

check_standard_output() {
    same_output render campfire "${small[@]}" -o -
    same_output convert fireworks -o -
    same_output dump "$effect" --time 0.1
    same_output schema
    same_output render --help
    windows render campfire "${small[@]}" -o NUL
    windows play wall --terminal --duration 0.1 --colors true >got.txt
    linux play wall --terminal --duration 0.1 --colors true >want.txt
    cmp want.txt got.txt
}

check_refusals() {
    cp огонь/图/искра✨.png before.png
    refuses "is an input" render "$effect" -o 'D:\ОГОНЬ\图\..\图\Искра✨.PNG'
    cmp before.png огонь/图/искра✨.png
    mkdir folder.json
    refuses "Is a directory" render campfire "${sheet[@]}" -o before.png --atlas folder.json
    cmp before.png огонь/图/искра✨.png
    refuses "No such file" render campfire -o 'nowhere\fire.png'
    refuses "Invalid argument" render campfire --size 8x8 -o 'a|b.png'
    refuses "without libwebp" render campfire -o fire.webp
    refuses "no window" play campfire
    leaves_no_draft
}

check_ffmpeg() {
    compile ffmpeg -municode "$here/ffmpeg.c"
    cp "$work/bin/ffmpeg.exe" .
    refuses "not in PATH" render campfire -o fire.apng
    local -x WINEPATH=Z:$work/bin
    local movie='кино и 🔥.apng'
    linux render campfire "${small[@]}" -o - >want.rgba
    windows render campfire "${small[@]}" -o "$movie"
    cmp want.rgba "$movie"
    WICK_FFMPEG=fail refuses "status 3: No space left on device" render campfire --frames 4 -o "$movie"
    cmp want.rgba "$movie"
    leaves_no_draft

    # A killed run leaves the old file, and the next run clears up after it.
    WICK_FFMPEG=hang wine "$work/bin/wick.exe" render wall "${small[@]}" -o "$movie" &
    local hanging=$!
    await begun_drafts
    windows render campfire "${small[@]}" -o "$movie"
    [[ -n $(begun_drafts) ]] || fail "a draft in use was removed"
    kill -KILL "$hanging"
    wait "$hanging" 2>/dev/null || true
    cmp want.rgba "$movie"
    windows render campfire "${small[@]}" -o "$movie"
    leaves_no_draft

    # Ctrl-C leaves nothing.
    { await begun_drafts && printf '\003'; } | WICK_FFMPEG=hang in_console render wall "${small[@]}" -o "$movie" || true
    cmp want.rgba "$movie"
    leaves_no_draft
}

check_console() {
    in_console check нет.json </dev/null || true
    grep -q нет.json console.txt || fail "a console garbles messages: $(<console.txt)"
    : >console.txt
    { await grep -l ▀ console.txt && printf q; } | in_console play wall --terminal || fail "q does not end --terminal"
}

# Usage: first_packet COMMAND...
first_packet() {
    python3 - "$@" <<'PYTHON'
import socket, subprocess, sys
with socket.socket(type=socket.SOCK_DGRAM) as listener:
    listener.bind(("127.0.0.1", 0))
    listener.settimeout(10)
    flags = ["--size", "16x16", "--duration", "0.1", "--ddp", "127.0.0.1:%d" % listener.getsockname()[1]]
    subprocess.run(sys.argv[1:] + ["play", "wall"] + flags, check=True)
    print(listener.recv(2000).hex())
PYTHON
}

check_leds() {
    first_packet wine "$work/bin/wick.exe" >got.txt
    first_packet "$native/src/cli/wick" >want.txt
    cmp want.txt got.txt
}

for check in hashes library sheets paths standard_output refusals ffmpeg console leds; do
    echo "Under Wine: $check"
    "check_$check"
done
