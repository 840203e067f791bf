/* PEM: blocks, headers, base64, and the choice among several keys. */
#include "keyfile/text.h"
#include "target.h"

static ncv_status read_pem(ncv_reader *r, ncv_span text)
{
    if (!text_has(text, SPAN(PEM_BEGIN)))
        return FAIL(r->report, NCV_ERR_FORMAT, "not for this reader");
    return ncv_read_pem(r, text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len)
{
    return run_reader(read_pem, data, len);
}
