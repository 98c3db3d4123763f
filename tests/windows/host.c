// A program whose code page is not UTF-8 and whose locale writes 0,5. It prints an effect that check.sh has made.
#include <locale.h>
#include <stdio.h>

#include <wick/io.h>

int main(void)
{
    wick_error error = {.message = "the locale has no decimal comma"};
    bool has_comma = setlocale(LC_ALL, "German") && *localeconv()->decimal_point == ',';
    wick_effect *effect = has_comma ? wick_effect_load("огонь/炎🔥.json", NULL, &error) : NULL;
    char *json = effect ? wick_effect_to_json(effect, NULL, &error) : NULL;
    int status = json ? fputs(json, stdout) < 0 : fprintf(stderr, "%s\n", error.message) > 0;
    wick_json_destroy(json);
    wick_effect_destroy(effect);
    return status;
}
