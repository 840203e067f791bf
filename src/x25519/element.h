/* Field elements of LIMBS limbs of type `limb`, which the including file defines.
 *
 * Products take any `fe_loose` and give an `fe`, which is carried. Sums and differences take only
 * `fe` and give an `fe_loose`. So the compiler holds every formula to the proved limb bounds.
 */
#ifndef NCV_X25519_ELEMENT_H
#define NCV_X25519_ELEMENT_H

typedef struct {
    limb v[LIMBS];
} fe_loose;

typedef struct {
    fe_loose loose;
} fe;

#endif
