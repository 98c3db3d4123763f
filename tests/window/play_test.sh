#!/usr/bin/env bash
# Plays in a window, on an X server of its own with a window manager. It uses real keys and the pointer, and measures
# what is on the screen.
set -euo pipefail

wick=$(realpath "$1")
source=$(realpath "$2")
folder=$(mktemp -d)
player='' manager='' server='' stage=start
unset DISPLAY WAYLAND_DISPLAY
export SDL_VIDEODRIVER=x11 LIBGL_ALWAYS_SOFTWARE=1 XDG_CACHE_HOME=$folder/cache

end() {
    for process in "$@"; do
        if [[ $process ]]; then
            kill "$process" 2>/dev/null || true
            wait "$process" || true
        fi
    done
}
trap 'end "$player" "$manager" "$server"; rm -rf "$folder"' EXIT
cd "$folder"
"${CC:-cc}" -O2 -o measure "$source/tests/window/measure.c"

fail() {
    echo "$stage: $*" >&2
    cat seen errors >&2 || true
    exit 1
}

# Waits for a condition, so that the machine's speed does not matter.
await() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < deadline)) || fail "never true: $*"
        sleep 0.1
    done
}

start_screen() {
    end "$manager" "$server"
    rm -f number ready
    Xvfb -displayfd 3 -screen 0 "$1" -fbdir . -br -nocursor -noreset -nolisten tcp 3>number 2>/dev/null &
    server=$!
    await test -s number
    DISPLAY=:$(<number)
    export DISPLAY
    openbox --sm-disable --config-file "$folder/openbox.xml" --startup "touch '$folder/ready'" >/dev/null 2>&1 &
    manager=$!
    await test -e ready
}

is_focused() {
    window=$(xdotool getactivewindow 2>/dev/null) && [[ $(xdotool getwindowname "$window" 2>/dev/null) == "$1 - Wick" ]]
}

play() {
    xdotool mousemove 0 0
    # A job in the background would ignore SIGINT.
    set -m
    "$wick" play "$@" 2>errors &
    player=$!
    set +m
    await is_focused "$1"
}

is_gone() {
    ! kill -0 "$player" 2>/dev/null
}

exits_cleanly() {
    await is_gone
    wait "$player" || fail "the exit status is $?"
    player=
}

# Whether an arithmetic condition holds of the window's WIDTH and HEIGHT, and of its lit pixels: see measure.c.
# With a second argument, only that many rows at the bottom count.
shows() {
    local X Y rows
    eval "$(xdotool getwindowgeometry --shell "$window" | tee seen)"
    rows=${2:-$HEIGHT}
    eval "$(./measure Xvfb_screen0 "$X" $((Y + HEIGHT - rows)) "$WIDTH" "$rows" | tee -a seen)"
    (($1))
}

point() {
    xdotool mousemove --window "$window" "$@"
}

drag() {
    point "$2" "$3" mousedown "$1" mousemove --window "$window" "$4" "$5" mouseup "$1"
}

# Each stroke goes to the right, and the way back is outside the window.
is_stirred() {
    xdotool mousemove 0 0
    for step in 120 150 180 210 240; do
        point "$step" 150 sleep 0.02
    done
    shows "lit > 300 && x > 208"
}

# A square of 2 by 2 pixels, from octal escapes for its red, green and blue.
picture() {
    printf 'P6 2 2 255\n%b%b%b%b' "$1" "$1" "$1" "$1"
}

ball() {
    cat <<EOF
{"wick": 1, "camera": {"position": [0, 0, 3], "target": [0, 0, 0], "height": 2}, "post": {"bloom": 0},
 "layers": [{"type": "particles", "name": "ball", "bursts": [{"count": 1}], "life": 1000, "speed": 0, "size": 1,
             "intensity": 3, "texture": "disc", $1}]}
EOF
}

cat >openbox.xml <<'EOF'
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <theme><keepBorder>no</keepBorder></theme>
  <applications><application class="*"><decor>no</decor></application></applications>
  <keyboard><keybind key="A-F4"><action name="Close"/></keybind></keyboard>
</openbox_config>
EOF
cat >flame.json <<'EOF'
{"wick": 1, "warmup": 1, "camera": {"position": [0, 0.5, 3], "target": [0, 0.5, 0], "fov": 30}, "post": {"bloom": 0},
 "layers": [{"type": "particles", "name": "flame", "rate": 400, "life": 0.7, "size": 0.12, "color": "#ff6010",
             "shape": {"type": "disc", "radius": 0.05},
             "fields": [{"type": "wind", "velocity": [0, 1.5, 0], "strength": 6}]}],
 "states": {"blue": {"flame.color": "#1040ff"}}}
EOF
echo '{"wick": 1, "layers": [{"type": "heat", "width": 120, "height": 60, "sources": []}]}' >grid.json

stage='no display'
"$wick" play flame.json --duration 0.1 2>errors && fail 'it played'
grep -q 'no display.*--terminal' errors || fail 'no advice'

start_screen 640x480x24
upright='lit > 1500 && x > 194 && x < 206 && tall > 2 * wide && red > 2 * blue'
for renderer in gl cpu; do
    stage="$renderer: start"
    play flame.json --renderer $renderer --size 400x300 --fps 10
    await shows "$upright"

    stage="$renderer: wind"
    xdotool key Right Right Right
    await shows 'lit > 1500 && x > 225'
    shows 'lit > 0 && x < 215' 65 || fail 'the foot of the flame moved'
    xdotool key Left Left Left Left Left Left
    await shows 'lit > 1500 && x < 175'
    xdotool key BackSpace
    await shows "$upright"

    stage="$renderer: state"
    xdotool key s
    await shows 'lit > 1500 && blue > 2 * red'
    xdotool key s
    await shows "$upright"

    stage="$renderer: drag"
    drag 1 200 200 300 200
    await shows 'lit > 1500 && x > 294 && x < 306 && tall > 2 * wide'

    stage="$renderer: screenshot"
    echo precious >wick-0001.png
    rm -f wick-0002.png
    xdotool key p
    await grep -q 'saved wick-0002.png' errors
    [[ $(<wick-0001.png) == precious && $(head -c 4 wick-0002.png | tail -c 3) == PNG ]] || fail 'wrong files'

    stage="$renderer: 1x1"
    xdotool windowsize "$window" 1 1
    await shows 'WIDTH == 1 && HEIGHT == 1'
    xdotool key p
    await grep -q 'saved wick-0003.png' errors
    rm wick-*.png
    for size in 50 333 7 290 2 300; do
        xdotool windowsize "$window" $((size + 100)) $size
    done
    await shows 'WIDTH == 400 && lit > 1500 && x > 290 && x < 310'
    xdotool key Escape
    exits_cleanly

    stage="$renderer: proportions"
    ball '"color": "#ff0000"' >ball.json
    play ball.json --renderer $renderer --size 400x300 --fps 10 --set ball.size=0.5
    round='wide - tall < 3 && tall - wide < 3 && 100 * tall > 21 * HEIGHT && 100 * tall < 26 * HEIGHT'
    round+=' && 2 * x - WIDTH < 5 && WIDTH - 2 * x < 5'
    await shows "$round"
    xdotool windowsize "$window" 200 360
    await shows "WIDTH == 200 && $round"
    xdotool key f
    await shows 'WIDTH == 640 && HEIGHT == 480 && wide > 400 && green > 20' # There is room for the overlay.
    xdotool key h
    await shows "WIDTH == 640 && $round"
    xdotool key f
    await shows "WIDTH == 200 && $round"

    stage="$renderer: a broken save"
    xdotool windowsize "$window" 400 300
    ball '"colour": "#00ff00"' >ball.json
    await grep -q 'ball.json:3.*colour' errors
    await shows 'WIDTH == 400 && lit > 2000 && red > 2 * green' 60
    shows 'tall > 150' || fail 'the last good effect is gone'
    xdotool key alt+F4
    exits_cleanly
done

stage='saves'
ball '"color": "#ff0000"' >ball.json
play ball.json --renderer gl --size 400x300 --fps 10 --set ball.size=0.5
await shows 'red > 200 && green < 30'
# The color is given at birth, and the ball was born long ago, so it keeps that. The rest applies at once.
picture '\0377\0377\0377' >skin.ppm
ball '"color": "#ffffff", "texture": "skin.ppm"' | sed 's/"texture": "disc", //' >ball.json
await shows 'wide > 70 && wide < 80 && lit > 70 * 70 && tall < 80'
stage='a save by rename'
sed 's/"height": 2/"height": 1/' ball.json >new.json
mv new.json ball.json
await shows 'wide > 140 && wide < 160 && tall < 160'
stage='a saved texture'
xdotool key r
await shows 'green > 200 && blue > 200'
picture '\0000\0377\0000' >new.ppm
mv new.ppm skin.ppm
await shows 'green > 200 && red < 30 && tall < 160'
stage='a texture that comes later'
mkdir skins
sed -i 's,skin.ppm,skins/later.ppm,' ball.json
await grep -q later.ppm errors
picture '\0000\0000\0377' >skins/later.ppm
await shows 'blue > 200 && red < 30 && tall < 160'
stage='Ctrl-C'
kill -INT "$player"
exits_cleanly

stage='OpenGL in software'
LIBGL_ALWAYS_SOFTWARE=1 "$wick" play flame.json --duration 0.1 2>errors || fail 'it did not play'
grep -q 'in software.*using --renderer cpu' errors || fail 'no note'

stage='an old OpenGL'
export MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLES_VERSION_OVERRIDE=2.0
"$wick" play flame.json --renderer gl --duration 0.1 2>errors && fail 'it played'
grep -q 'no usable OpenGL.*--renderer cpu' errors || fail 'no advice'
"$wick" play flame.json --duration 0.1 --instances 3 2>errors || fail 'it did not play'
grep -q 'using --renderer cpu' errors || fail 'no note'
unset MESA_GL_VERSION_OVERRIDE MESA_GLES_VERSION_OVERRIDE

stage='stirring'
play flame.json --renderer cpu --size 400x300 --fps 30
await shows "$upright"
await is_stirred
await shows "$upright"
stage='amount and emission'
xdotool key e e
await shows 'wide > 200'
xdotool key e e e
await shows 'lit == 0'
xdotool key e
await shows "$upright"
stage='orbit and zoom'
drag 3 30 20 30 150
await shows 'lit > 300 && tall < 2 * wide'
xdotool key BackSpace
await shows "$upright"
xdotool click --repeat 5 --delay 5 5
await shows 'lit > 300 && tall < 110 && tall > 2 * wide'
stage='a Russian keyboard'
xdotool key BackSpace
setxkbmap ru
xdotool key 39 # Where S is.
await shows 'lit > 1500 && blue > 2 * red'
setxkbmap us
stage='next effect'
xdotool key n
await is_focused "$("$wick" list | awk 'NR == 1 { print $1 }')"
xdotool key Escape
exits_cleanly

stage='a name that is not UTF-8'
cp grid.json $'\xe9.json'
"$wick" play $'\xe9.json' --renderer cpu --size 300x300 --fps 10 2>errors &
player=$!
await is_focused '?.json'
xdotool key Escape
exits_cleanly

stage='painting'
play grid.json --renderer cpu --size 300x300 --fps 10
point 240 200 mousedown 1
await shows 'lit > 20 && x > 225 && x < 255 && y > 75 && y < 205'
xdotool mouseup 1
await shows 'lit == 0'
xdotool key Escape
exits_cleanly

stage='16 bits'
start_screen 640x480x16
play ball.json --renderer cpu --fullscreen --fps 10 --set ball.texture=disc --set 'ball.color=#ff8000' --set ball.size=0.5
xdotool key h
await shows 'WIDTH == 640 && HEIGHT == 480 && wide > 220 && wide < 245 && wide - tall < 3 && tall - wide < 3'
shows 'red > 230 && green > 160 && green < 200 && blue == 0' || fail 'wrong colors'
xdotool key Escape
exits_cleanly
