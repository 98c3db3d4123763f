#include "fuzz/effect.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    (void)fuzz_effect(data, size);
    return 0;
}
