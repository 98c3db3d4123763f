// Runs the fuzzers' inputs in any build. Every seed must load, and no past finding may do harm.
#include <glob.h>

#include "fuzz/effect.h"
#include "fuzz/image.h"
#include "fuzz/mesh.h"
#include "fuzz/text.h"
#include "io/file.h"
#include "support/scene.h"

static void replay(const char *pattern, bool (*target)(const uint8_t *, size_t), bool must_load)
{
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        size_t size = 0;
        uint8_t *data = wick_file_read(found.gl_pathv[i], WICK_MAX_FILE_SIZE, &size, NULL);
        assert_non_null(data);
        if (!target(data, size) && must_load) {
            fail_msg("%s does not load", found.gl_pathv[i]);
        }
        free(data);
    }
    globfree(&found);
}

#define FUZZ WICK_SOURCE_DIR "/tests/fuzz/"

TEST(every_seed_loads)
{
    replay(FUZZ "seeds/effect/*/*", fuzz_effect, true);
    replay(FUZZ "seeds/image/*", fuzz_image, true);
    replay(FUZZ "seeds/mesh/*", fuzz_mesh, true);
    replay(FUZZ "seeds/text/*", fuzz_text, true);
}

TEST(past_findings_do_no_harm)
{
    replay(FUZZ "findings/effect/*", fuzz_effect, false);
    replay(FUZZ "findings/image/*", fuzz_image, false);
    replay(FUZZ "findings/mesh/*", fuzz_mesh, false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_seed_loads),
        cmocka_unit_test(past_findings_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
