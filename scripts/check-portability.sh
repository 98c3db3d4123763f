#!/usr/bin/env bash
# Checks that the core, wick_io and wick_gl keep to the C11 that MSVC accepts, as far as Clang can tell.
set -euo pipefail
cd "$(dirname "$0")/.."

# src/base has a plain alternative for each of these. MSVC has no [static N] either.
foreign='__attribute__|__builtin_|__typeof|__asm|__int128|_Thread_local|_Atomic|max_align_t|aligned_alloc'
foreign+='|\[(static|restrict|const)\b|= \(\{'
if grep -rnE --include='*.[ch]' --exclude-dir={base,cli,headless} "$foreign" src; then
    echo "MSVC would refuse the lines above" >&2
    exit 1
fi
if grep -rnE --include='*.[ch]' --exclude='*_posix.c' '<(sys/.*|dirent|dlfcn|fcntl|pthread|strings|threads|unistd)\.h>' src/io; then
    echo "wick_io may ask the system only through io/disk.h" >&2
    exit 1
fi

# With neither __GNUC__ nor __clang__, the sources take MSVC's branches, and the C library declares only ISO C.
flags=(-std=c11 -pedantic-errors -Werror=vla -Werror=implicit-function-declaration)
flags+=(-fsyntax-only -U__clang__ -U__SSE2__ -D__STRICT_ANSI__)
flags+=(-isystem "$(clang -print-resource-dir)/include" -isystem "/usr/include/$(clang -print-multiarch)" -isystem /usr/include)
# Clang would quietly take a const variable for a constant, as MSVC does not.
flags+=(-Dconst=)
# MSVC allows a string 65535 bytes, not just 4095. The other two are glibc's: its INFINITY and its isgreater.
flags+=(-Wno-overlength-strings -Wno-literal-range -Wno-gnu-statement-expression)
flags+=(-Iinclude -Isrc -isystem /usr/include/json-c -isystem /usr/include/stb -DWICK_WITH_EXPAT -DWICK_WITH_ZLIB)
# Left out are the files that call the system, and those whose libraries' headers need GNU C here.
find src -name '*.c' | grep -vE '^src/(cli|headless|io/text|io/mesh)/|/thread_pool\.c$|_(posix|windows)\.c$' |
    xargs clang -cc1 "${flags[@]}" # Without its driver, Clang takes all the files in one process.
