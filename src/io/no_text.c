// Takes the place of src/io/text in a build without its libraries.
#include <wick/io.h>

#include "base/error.h"

bool wick_draw_text(const wick_text_request *request, void *user, wick_error *error)
{
    (void)request, (void)user;
    return wick_fail(error, WICK_ERROR_INVALID,
                     "this Wick was built without text; install libfreetype-dev, libharfbuzz-dev, libfontconfig-dev "
                     "and libicu-dev, and build it again");
}
