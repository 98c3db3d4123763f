// Sets of letters, for strspn.
#ifndef WICK_IO_LETTERS_H
#define WICK_IO_LETTERS_H

// The same in JSON and in XML.
#define WICK_SPACES " \t\r\n"
#define WICK_DIGITS "0123456789"

#endif
