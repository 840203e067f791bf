/* A range of bytes to read. */
#ifndef NCV_BASE_SPAN_H
#define NCV_BASE_SPAN_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *at; /* may be NULL if `len` is 0 */
    size_t len;
} ncv_span;

#endif
