// Usage: convert EFFECT NAME OUTPUT
// As wick convert, but it makes the effects' image itself, and spares each of CI's builds the whole command.
#include <stdio.h>

#include <wick/io.h>

#include "assets.h"

int main(int count, char **arguments)
{
    wick_load_def def = wick_default_load_def();
    def.assets.texture = find_pattern;
    wick_error error = {.message = "give an effect, a name and a file that can be written"};
    wick_effect *effect = count == 4 ? wick_effect_load(arguments[1], &def, &error) : NULL;
    char *code = effect ? wick_effect_to_c(effect, arguments[2], &error) : NULL;
    FILE *out = code ? fopen(arguments[3], "w") : NULL;
    bool done = out && fputs(code, out) >= 0;
    done = out && fclose(out) == 0 && done;
    if (!done) {
        fprintf(stderr, "convert: %s\n", error.message);
    }
    wick_json_destroy(code);
    wick_effect_destroy(effect);
    return done ? 0 : 1;
}
