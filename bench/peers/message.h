/* The state of AES-128-GCM, for the peers that have it. The subject is the text's length. */
#ifndef BENCH_PEERS_MESSAGE_H
#define BENCH_PEERS_MESSAGE_H

#include "../frame/bench.h"

typedef struct {
    void *key; /* The peer's own prepared form. */
    uint8_t *plain, *sealed, secret[32], iv[12], tag[16];
    size_t len;
} message;

static inline void prepare_message(message *m, const char *subject)
{
    bench_fill(m, sizeof *m);
    m->len = bench_number(subject);
    m->plain = bench_buffer(m->len);
    m->sealed = bench_buffer(m->len);
}

#endif
