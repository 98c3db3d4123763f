#include "io/notation.h"
#include "web.h"

char *web_json(wick_setting setting, wick_error *error)
{
    wick_printer printer = {0};
    wick_print_setting(&printer, setting);
    return wick_printer_finish(&printer, error);
}

char *web_json_object(const wick_setting *members, int count, wick_error *error)
{
    return web_json(wick_object(members, count), error);
}
