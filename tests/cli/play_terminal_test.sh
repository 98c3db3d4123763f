#!/usr/bin/env bash
# Plays in tmux, from an interactive shell, and stops in each way that a person can.
set -euo pipefail

wick=$1
folder=$(mktemp -d)
export LC_ALL=C.UTF-8

tmux() {
    command tmux -u -f /dev/null -S "$folder/socket" "$@"
}
trap 'tmux kill-server || true; rm -rf "$folder"' EXIT

# Waits for a condition, so that the machine's speed does not matter.
await() {
    for _ in {1..1200}; do
        if "$@"; then
            return
        fi
        sleep 0.05
    done
    echo "$stage: never true: $*" >&2
    tmux capture-pane -p >&2
    exit 1
}

enter() {
    tmux send-keys -l "$1"
    tmux send-keys Enter
}

pane() {
    tmux capture-pane -p "$@"
}

shows() {
    [[ $(pane -e) == *"$1"* ]]
}

# The alternate screen, the cursor and wrapping.
has_modes() {
    [[ $(tmux display-message -p '#{alternate_on}#{cursor_flag}#{wrap_flag}') == "$1" ]]
}

differs_from() {
    [[ $(pane -e) != "$1" ]]
}

is_burning() {
    await has_modes 100
    await shows ▀
    await differs_from "$(pane -e)"
}

# The campfire stands in the middle, so it reaches this far only if it has followed the size.
reaches() {
    [[ $(pane | tail -n "+$2") =~ [^$'\n']{$1}▀ ]]
}

play() {
    enter "clear; bash -c 'echo \$\$ >pid; exec \"\$@\"' - \"\$WICK\" play $1"
}

# A plain sh has no line editor, so what it reads and what stty shows are exactly what the command left.
is_sane_with_status() {
    await has_modes 011
    rm -f "$folder/status"
    enter "result=\$?; stty -g >after; echo \$result >status"
    await test -s "$folder/status"
    if [[ $(<"$folder/status") != "$1" ]] || ! cmp "$folder/before" "$folder/after" || shows ▀ || shows $'\e[48'; then
        echo "$stage: status $(<"$folder/status"), expected $1 and a clean screen" >&2
        pane -e >&2
        exit 1
    fi
}

# What is typed before the shell has the terminal back would go to the command.
ends_with() {
    await shows ready:
    is_sane_with_status "$1"
}

stage=start
tmux new-session -d -x 60 -y 20 -c "$folder" env -u COLORTERM -u ENV WICK="$wick" PS1=ready: sh -i
enter 'clear() { printf "\033[H\033[2J"; }; stty -g >before'
await test -s "$folder/before"

stage="256 colors, a resize and q"
play "campfire --terminal"
is_burning
await shows '[38;5;'
tmux resize-window -x 140 -y 40
await reaches 65 25
tmux resize-window -x 60 -y 20
is_burning
tmux send-keys Up F1
is_burning
tmux send-keys q
ends_with 0

stage="true color and Escape"
enter 'export COLORTERM=truecolor'
play "campfire --terminal"
is_burning
await shows '[38;2;'
tmux send-keys Escape
ends_with 0

stage=Ctrl-C
play "campfire --terminal --threads 3"
is_burning
tmux send-keys C-c
ends_with 130

for signal in TERM HUP; do
    stage=SIG$signal
    play "campfire --terminal"
    is_burning
    kill -s $signal "$(<"$folder/pid")"
    ends_with $((128 + $(kill -l $signal)))
done

stage=Ctrl-Z
play "campfire --terminal --threads 3"
is_burning
tmux send-keys C-z
ends_with $((128 + $(kill -l TSTP)))
enter 'clear; fg'
is_burning
tmux send-keys q
ends_with 0

stage="no keyboard"
play "campfire --terminal </dev/null"
is_burning
tmux send-keys C-c
ends_with 130

stage=--duration
play "campfire --terminal --duration 0.2; echo played \$?"
await shows "played 0"
ends_with 0
