// start_posix.c and start_windows.c each ready the process, and then call this.
#ifndef WICK_CLI_SYSTEM_START_H
#define WICK_CLI_SYSTEM_START_H

// As main, but on Windows too the arguments are UTF-8 and the standard streams pass bytes unchanged.
int wick_run(int count, char **arguments);

#endif
