/* Reading a message twice, as Schnorr signing does: for the nonce, and then for the challenge.
 *
 * If another process changes a mapped message between the passes, one nonce meets two challenges,
 * which reveals the key. So a short message is copied, and the second pass over a long one also
 * repeats the first hash, whose two results the signer compares.
 */
#ifndef NCV_HASH_REREAD_H
#define NCV_HASH_REREAD_H

#include <stdbool.h>

#include "base/bytes.h"
#include "base/span.h"

typedef struct {
    ncv_span msg;
    uint8_t held[256]; /* all of a short message, or a chunk of a long one */
} ncv_reread;

NCV_INLINE void ncv_reread_hold(ncv_reread *r, const uint8_t *from, size_t len)
{
    ncv_copy(r->held, from, len);
    __asm__ volatile("" : : "r"(r->held) : "memory"); /* The compiler may not read `from` again. */
}

/* The first pass reads r->msg. */
NCV_INLINE void ncv_reread_start(ncv_reread *r, ncv_span msg)
{
    r->msg = msg;
    if (msg.len <= sizeof r->held) {
        ncv_reread_hold(r, msg.at, msg.len);
        r->msg.at = r->held;
    }
}

NCV_INLINE bool ncv_reread_may_change(const ncv_reread *r)
{
    return r->msg.len > sizeof r->held;
}

/* The second pass over a message that may change: the chunk at `*done`, or none at the end. */
NCV_INLINE ncv_span ncv_reread_next(ncv_reread *r, size_t *done)
{
    const size_t left = r->msg.len - *done, len = left < sizeof r->held ? left : sizeof r->held;
    ncv_reread_hold(r, r->msg.at + *done, len);
    *done += len;
    return (ncv_span){r->held, len};
}

#endif
