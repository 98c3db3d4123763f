// The input is a sequence of calls: see api_calls.h. To see those of a finding, run it with WICK_TRACE=1.
#include "fuzz/api_calls.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static api_host host;
    if (!host.registry) {
        api_host_start(&host);
    }
    api_host_run(&host, data, size);
    return 0;
}
