#!/usr/bin/env bash
# Usage: scripts/check-boards.sh Wick.zip
# Builds the Arduino library for a Cortex-M0+ and for AVRs, holds it to its budgets, and compares frames with the PC's.
set -euo pipefail
shopt -s inherit_errexit

most_code=6144
most_ram=3072
least_spare_ram=32
scene_frames=248

boards=$(cd "$(dirname "$0")/../tests/heat/boards" && pwd)
archive=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/libraries"
(cd "$scratch/libraries" && cmake -E tar xf "$archive")
cd "$scratch"
library=$scratch/libraries/Wick
flags=(-std=gnu11 -Os -Wall -Wextra -Werror -ffunction-sections -fdata-sections -I"$library/src")

fail() {
    echo "$*" >&2
    exit 1
}

# Usage: build BOARD PROGRAM COMPILER... makes BOARD-PROGRAM.
build() {
    mkdir -p "$1"
    [[ -f $1/fire.o ]] || (cd "$1" && "${@:3}" "${flags[@]}" -c "$library"/src/heat/*.c)
    "${@:3}" "${flags[@]}" "$boards/${1%%-*}.c" "$boards/$2.c" "$1"/*.o -Wl,--gc-sections -lgcc -o "$1-$2"
}

# Usage: simulate CHIP PROGRAM. simavr colors each line and ends it with a period.
simulate() {
    timeout 30 simavr --mcu "$1" --freq 16000000 "$2" 2>&1 | grep -aoE '(frame|step|draw|spare|lit) [0-9a-f]{8}' ||
        fail "$2 did not finish under simavr"
}

# Usage: reported NAME FILE [WHICH]
reported() {
    echo $((16#$(grep "^$1 " "$2" | sed -n "${3:-1}s/.* //p")))
}

# Usage: section_bytes FILE PATTERN
section_bytes() {
    arm-none-eabi-size -A "$1" | awk -v pattern="$2" '$1 ~ pattern { sum += $2 } END { print sum + 0 }'
}

# Usage: compare EXPECTED ACTUAL COUNT
compare() {
    (($(grep -c ^frame "$1") == $3)) || fail "$1 does not hold $3 frames"
    (($(sort -u "$1" | wc -l) > $3 * 3 / 4)) || fail "The frames in $1 hardly change"
    diff "$1" <(grep ^frame "$2") >differences || fail "$2 differs from the PC: $(head -n 4 differences)"
}

for program in scenes budget; do
    build host $program cc
    ./host-$program >$program.txt
    build cortex $program arm-none-eabi-gcc -mcpu=cortex-m0plus -mthumb -nostdlib
    qemu-arm cortex-$program >cortex-$program.txt
done
compare scenes.txt cortex-scenes.txt $scene_frames
compare budget.txt cortex-budget.txt 100

# Besides memcpy and memset, only the compiler's helpers for integer division and switch.
arm-none-eabi-ld -r cortex/*.o -o whole.o
arm-none-eabi-nm --undefined-only --format=just-symbols whole.o >needs
if grep -vxE 'memcpy|memset|__aeabi_u?idiv(mod)?|__gnu_thumb1_case_.*' needs; then
    fail "The library may not need these"
fi

code=$(section_bytes cortex-budget '^\.(text|rodata|data|ARM\.ex)')
stack=$(reported stack cortex-budget.txt)
ram=$(($(section_bytes cortex-budget '^\.(data|bss)') + stack))
echo "Cortex-M0+, 32x32: $code bytes of code, $ram of RAM ($stack of them stack)"
echo "Cortex-M0+, every feature: $(section_bytes cortex-scenes '^\.(text|rodata|data|ARM\.ex)') bytes of code"
((code <= most_code && ram <= most_ram)) || fail "The limits are $most_code bytes of code and $most_ram of RAM"

build avr-mega scenes avr-gcc -mmcu=atmega1284p
simulate atmega1284p avr-mega-scenes >avr-scenes.txt
compare scenes.txt avr-scenes.txt $scene_frames
echo "The Cortex-M0+ and the AVR give the PC's $scene_frames frames"

build avr-uno cycles avr-gcc -mmcu=atmega328p -flto
simulate atmega328p avr-uno-cycles >cycles.txt
echo "ATmega328P cycles, 16x16: $(reported step cycles.txt 1) a step, $(reported draw cycles.txt 1) to draw"
echo "ATmega328P cycles, 1x144: $(reported step cycles.txt 2) a step, $(reported draw cycles.txt 2) to draw"

# Usage: build_sketch BOARD SKETCH
build_sketch() {
    mkdir -p "build-${1%%:*}"
    # Debian's core uses DECIMAL_DIG, which its compiler leaves undefined in C++.
    arduino-builder -compile -hardware /usr/share/arduino/hardware -hardware /usr/share/arduino-builder \
        -tools /usr/bin -libraries libraries -fqbn "arduino:avr:$1" -warnings all \
        -prefs compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__ \
        -build-path "$PWD/build-${1%%:*}" "$2" >sketch.log 2>&1 || fail "$(cat sketch.log)"
    if grep -E '/Wick/.*warning' sketch.log; then
        fail "${2##*/} builds with warnings"
    fi
}

for sketch in "$library"/examples/*/*.ino; do
    name=${sketch##*/}
    build_sketch mega:cpu=atmega2560 "$sketch"
    build_sketch uno "$sketch"
    read -r text data bss _ < <(avr-size "build-uno/$name.elf" | tail -n 1)

    cp "$boards"/{watch.ino,avr_port.h,board.h} "${sketch%/*}"
    build_sketch uno "$sketch"
    simulate atmega328p "build-uno/$name.elf" >sketch.txt
    spare=$(reported spare sketch.txt)
    echo "$name on an Uno: $((text + data)) bytes of flash, $((data + bss)) of variables, and $spare of RAM to spare"
    ((spare >= least_spare_ram)) || fail "Its stack comes too near its variables"
    (($(reported lit sketch.txt) > 10)) || fail "Its LEDs stay dark"
done
