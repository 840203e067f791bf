/* Names for reports. This stands above the other modules, since it asks them all. */
#include "ec2m/curve.h"
#include "hash/sha256.h"
#include "poly/backend.h"

extern const ncv_list ncv_x25519_best_ladder_list, ncv_fourq_group_list, ncv_gcm_ops_list;

#define LIST_OF(part) &ncv_##part##_ops_list,

const char *ncv_backend_name(ncv_module module)
{
    /* The highest layer that is built speaks for those below it. */
    static const ncv_list *const BINARY[] = {NCV_EACH_CURVE(LIST_OF) NCV_EACH_FIELD(LIST_OF)
#if NCV_WITH_POLY
                                                 & ncv_poly_ops_list,
#endif
                                             NULL};
    switch (module) {
    case NCV_MODULE_BINARY:
        return BINARY[0] ? ncv_choose(*BINARY[0]).name : NULL;
#if NCV_WITH_X25519
    case NCV_MODULE_X25519:
        return ncv_choose(ncv_x25519_best_ladder_list).name;
#endif
#if NCV_WITH_FOURQ
    case NCV_MODULE_FOURQ:
        return ncv_choose(ncv_fourq_group_list).name;
#endif
#if NCV_WITH_GCM
    case NCV_MODULE_GCM:
        return ncv_choose(ncv_gcm_ops_list).name;
#endif
#if NCV_WITH_HASH
    case NCV_MODULE_SHA256:
        return ncv_choose(ncv_sha256_ops_list).name;
#endif
    default:
        return NULL;
    }
}

const char *ncv_module_name(ncv_module module)
{
    static const char *const NAMES[] = {NULL, "binary", "x25519", "fourq", "gcm", "sha256"};
    return (size_t)module < NCV_COUNT(NAMES) ? NAMES[module] : NULL;
}

const char *ncv_cpu_feature_name(uint32_t feature)
{
    static const char *const NAMES[] = {"neon", "pmull", "aes",  "sha2",         "pclmul",
                                        "avx2", "adx",   "wide", "out-of-order", "vaes"};
    for (size_t bit = 0; bit < NCV_COUNT(NAMES); bit++)
        if (feature == (uint32_t)1 << bit)
            return NAMES[bit];
    return NULL;
}
