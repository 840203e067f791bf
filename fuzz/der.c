/* DER: SEC1, PKCS#8, PBES2, SPKI, certificates, requests and curve parameters. */
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len)
{
    return run_reader(ncv_read_der, data, len);
}
