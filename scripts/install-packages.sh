#!/usr/bin/env bash
# Usage: scripts/install-packages.sh GROUP...
# Installs what the groups need and this machine lacks. Where there is no apt-get, it names that and fails.
set -euo pipefail

# The group; the Debian package; and what shows that it is there: a command, a pkg-config module, or the package itself.
requirements='
build        gcc                    command  cc
build        libc6-dev              package
build        cmake                  command  cmake
build        ninja-build            command  ninja
build        pkg-config             command  pkg-config
build        libjson-c-dev          module   json-c
build        libstb-dev             package
build        zlib1g-dev             module   zlib
build        libexpat1-dev          module   expat
build        libtiff-dev            module   libtiff-4
build        libwebp-dev            module   libwebpmux
build        libfreetype-dev        module   freetype2
build        libharfbuzz-dev        module   harfbuzz
build        libfontconfig-dev      module   fontconfig
build        libicu-dev             module   icu-uc
build        libassimp-dev          module   assimp
build        fonts-dejavu-core      package
build        libegl-dev             module   egl
build        libsdl2-dev            module   sdl2
build        libegl-mesa0           package
build        libgl1-mesa-dri        package
test         g++                    command  c++
test         libgles-dev            module   glesv2
test         libglfw3-dev           module   glfw3
test         xvfb                   command  xvfb-run
test         xauth                  command  xauth
test         openbox                command  openbox
test         xdotool                command  xdotool
test         fonts-wqy-microhei     package
test         libcmocka-dev          module   cmocka
test         tmux                   command  tmux
test         ffmpeg                 command  ffmpeg
test         libgif-dev             package
test         netbase                package
test         parallel               package
web          cmake                  command  cmake
web          ninja-build            command  ninja
web          emscripten             command  emcc
web          libstb-dev             package
web          libdeflate-tools       command  libdeflate-gzip
web          nodejs                 command  node
web          npm                    command  npm
web-test     chromium               command  chromium
windows      cmake                  command  cmake
windows      ninja-build            command  ninja
windows      pkg-config             command  pkg-config
windows      gcc-mingw-w64-x86-64-win32  command  x86_64-w64-mingw32-gcc
windows      libz-mingw-w64-dev     package
windows      libstb-dev             package
wine         wine                   command  wine
wine         python3                command  python3
wine         wine64                 package
format       clang-format           command  clang-format
bench-build  libgl-dev              module   gl
bench-build  libopengl-dev          module   opengl
bench-run    love                   command  love
bench-run    xvfb                   command  xvfb-run
bench-run    xauth                  command  xauth
blender      blender                command  blender
package      dpkg-dev               command  dpkg-shlibdeps
package      file                   command  file
coverage     clang                  command  clang
coverage     libclang-rt-dev        package
coverage     llvm                   command  llvm-cov
chart        python3                command  python3
ci           make                   command  make
ci           git                    command  git
ci           man-db                 command  mandb
ci           ccache                 command  ccache
ci           clang                  command  clang
ci           clang-tidy             command  clang-tidy
ci           lld                    command  ld.lld
ci           libclang-rt-dev        package
ci           shellcheck             command  shellcheck
ci           flake8                 command  flake8
ci           mypy                   command  mypy
cross        gcc-aarch64-linux-gnu  command  aarch64-linux-gnu-gcc
cross        libc6-dev-arm64-cross  package
cross        qemu-user              command  qemu-aarch64
processors   gcc-i686-linux-gnu     command  i686-linux-gnu-gcc
processors   libc6-dev-i386-cross   package
processors   gcc-arm-linux-gnueabihf  command  arm-linux-gnueabihf-gcc
processors   libc6-dev-armhf-cross  package
boards       gcc-arm-none-eabi      command  arm-none-eabi-gcc
boards       libnewlib-dev          package
boards       qemu-user              command  qemu-arm
boards       arduino-core-avr       package
boards       arduino-builder        command  arduino-builder
boards       simavr                 command  simavr
'

has_command() {
    command -v "$1" >/dev/null
}

is_present() {
    local package=$1 kind=$2 name=$3
    case $kind in
    command) has_command "$name" ;;
    module) has_command pkg-config && pkg-config --exists "$name" ;;
    package) ! has_command apt-get || [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] ;;
    esac
}

packages=()
names=()
while read -r group package kind name; do
    if [[ -n $group && " $* " == *" $group "* ]] && ! is_present "$package" "$kind" "$name"; then
        packages+=("$package")
        names+=("$name")
    fi
done <<<"$requirements"

if ((${#packages[@]} == 0)); then
    exit 0
fi
if ! has_command apt-get; then
    echo "Install these, with their development files, and try again: ${names[*]}" >&2
    echo "Debian calls them: ${packages[*]}" >&2
    exit 1
fi

apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120)
if ((EUID != 0)); then
    if ! has_command sudo; then
        echo "Run this as root, and try again: apt-get install ${packages[*]}" >&2
        exit 1
    fi
    apt=(sudo "${apt[@]}")
fi
echo "Installing ${packages[*]}" >&2
# One unreachable source fails the update, though it may hold none of these packages.
"${apt[@]}" update || true
"${apt[@]}" install -y --no-install-recommends "${packages[@]}"
