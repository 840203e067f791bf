/* The descriptors that moduli.py writes. */
#ifndef TESTS_SCALAR_MODULI_H
#define TESTS_SCALAR_MODULI_H

#include <string.h>

#include "scalar/modn.h"

static const struct {
    const char *name;
    ncv_modulus modulus;
} MODULI[] = {
#include "moduli.rows"
};

/* NULL if there is none. */
static inline const ncv_modulus *modulus_named(const char *name)
{
    for (size_t i = 0; i < NCV_COUNT(MODULI); i++)
        if (strcmp(MODULI[i].name, name) == 0)
            return &MODULI[i].modulus;
    return NULL;
}

#endif
