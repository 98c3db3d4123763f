// What a terminal sends: keys, and its answers to WICK_TERMINAL_QUESTION.
#ifndef WICK_CLI_OUTPUT_TERMINAL_INPUT_H
#define WICK_CLI_OUTPUT_TERMINAL_INPUT_H

#include <stdbool.h>
#include <stdint.h>

// Asks for the terminal's status. The answer shows that all the text before the question has been drawn.
#define WICK_TERMINAL_QUESTION "\033[5n"

// All zeros has read nothing.
typedef struct wick_terminal_input {
    enum {
        WICK_INPUT_PLAIN,
        WICK_INPUT_AFTER_ESCAPE,
        WICK_INPUT_IN_SEQUENCE
    } state;
    int64_t escaped; // When the last escape came, in nanoseconds.
    int unanswered;  // Questions.
    bool answers;    // It has answered one, as not every terminal does.
    bool quit;       // q or Escape was pressed.
} wick_terminal_input;

void wick_terminal_input_add(wick_terminal_input *input, char byte, int64_t now);

// Call when there is nothing to read. An escape that nothing follows is the Escape key.
void wick_terminal_input_idle(wick_terminal_input *input, int64_t now);

#endif
