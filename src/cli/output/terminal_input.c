#include "cli/output/terminal_input.h"

#define ESCAPE '\033'
#define LONE_ESCAPE_NANOSECONDS 150000000

void wick_terminal_input_add(wick_terminal_input *input, char byte, int64_t now)
{
    if (byte == ESCAPE) {
        input->quit |= input->state == WICK_INPUT_AFTER_ESCAPE;
        input->state = WICK_INPUT_AFTER_ESCAPE;
        input->escaped = now;
    } else if (input->state == WICK_INPUT_AFTER_ESCAPE) {
        input->state = byte == '[' || byte == 'O' ? WICK_INPUT_IN_SEQUENCE : WICK_INPUT_PLAIN;
    } else if (input->state == WICK_INPUT_PLAIN) {
        input->quit |= byte == 'q' || byte == 'Q';
    } else if (byte >= '@') { // The last byte of a sequence.
        input->state = WICK_INPUT_PLAIN;
        if (byte == 'n' && input->unanswered > 0) {
            input->unanswered--;
            input->answers = true;
        }
    }
}

void wick_terminal_input_idle(wick_terminal_input *input, int64_t now)
{
    input->quit |= input->state == WICK_INPUT_AFTER_ESCAPE && now - input->escaped > LONE_ESCAPE_NANOSECONDS;
}
