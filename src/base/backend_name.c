/* Asks each module which code it runs. Alone in its file, since it links every module. */
#include "base/backend_name.h"

#include <neoncurve/cpu.h>

#include "base/clmul_backend.h"

const char *ncv_backend_name(ncv_module module)
{
    switch (module) {
#if NCV_WITH_POLY || NCV_WITH_GF2M
    case NCV_MODULE_BINARY:
        return NCV_CLMUL_CHOOSE("portable", "neon", "pmull", "avx2");
#endif
#if NCV_WITH_X25519
    case NCV_MODULE_X25519:
        return ncv_x25519_backend();
#endif
#if NCV_WITH_FOURQ
    case NCV_MODULE_FOURQ:
        return ncv_fourq_backend();
#endif
#if NCV_WITH_GCM
    case NCV_MODULE_GCM:
        return ncv_gcm_backend();
#endif
#if NCV_WITH_HASH
    case NCV_MODULE_SHA256:
        return ncv_sha256_backend();
#endif
    default:
        return NULL;
    }
}
