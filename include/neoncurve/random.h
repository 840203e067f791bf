/* Sources of random bytes. Wherever a call takes a generator, NULL means the operating system's. */
#ifndef NEONCURVE_RANDOM_H
#define NEONCURVE_RANDOM_H

#include "common.h"

NCV_BEGIN_DECLS

/** A caller's generator. `fill` writes `len` unpredictable bytes and returns 0, or fails with any
 * other value. */
typedef struct {
    int (*fill)(void *user, uint8_t *out, size_t len);
    void *user;
} ncv_rng;

/** Fills `out` from `rng`.
 *
 * @retval NCV_ERR_RANDOM  The generator failed, or there is none; `out` is zeroed.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_random(uint8_t *out, size_t len, const ncv_rng *rng);

NCV_END_DECLS

#endif
