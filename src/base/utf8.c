#include "base/utf8.h"

// Returns the length of the character at `text`, or 0 if it is malformed.
static int decode(const char *text, uint32_t *code)
{
    const unsigned char *at = (const unsigned char *)text;
    *code = at[0];
    if (at[0] < 0xc0) {
        return at[0] < 0x80;
    }
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    int length = at[0] >= 0xf0 ? 4 : at[0] >= 0xe0 ? 3 : 2;
    *code &= 0xffU >> length;
    for (int i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80) {
            return 0;
        }
        *code = *code << 6 | (at[i] & 0x3fU);
    }
    return *code >= least[length] && *code <= 0x10ffff && (*code < 0xd800 || *code > 0xdfff) ? length : 0;
}

bool wick_utf8_is_valid(const char *text)
{
    uint32_t code;
    for (int length; *text; text += length) {
        length = decode(text, &code);
        if (length == 0) {
            return false;
        }
    }
    return true;
}

bool wick_utf8_clean(char *text, char substitute)
{
    bool was_clean = true;
    while (*text) {
        uint32_t code;
        int length = decode(text, &code);
        if (length == 0 || code < ' ' || (code >= 0x7f && code < 0xa0)) {
            *text++ = substitute;
            was_clean = false;
        } else {
            text += length;
        }
    }
    return was_clean;
}
