/* The libFuzzer target. Three bytes choose the operation, its subject and the placement. */
#include "session.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len)
{
    static session s;
    if (len < 3)
        return -1;
    const operation *op = &OPERATIONS[data[0] * OPERATION_COUNT >> 8];
    s.subject = data[1] * op->subjects >> 8;
    s.placement = data[2] * PLACEMENTS >> 8;
    s.input = data + 3;
    s.seed = s.input_len = len - 3;
    run_on_every_backend(&s, op);
    compare_with_openssl(&s, op);
    return 0;
}
