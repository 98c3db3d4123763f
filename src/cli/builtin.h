// The files of effects/, which the build puts inside the command.
#ifndef WICK_CLI_BUILTIN_H
#define WICK_CLI_BUILTIN_H

typedef struct wick_builtin {
    const char *name;
    const char *text;
} wick_builtin;

// In order of name. The last has a NULL name.
extern const wick_builtin wick_builtins[];

#endif
