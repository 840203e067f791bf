/* Points of the Edwards form -x^2 + y^2 = 1 + d x^2 y^2, over the including file's `fe`. */
#ifndef NCV_X25519_EDWARDS_H
#define NCV_X25519_EDWARDS_H

/* x = X/Z, y = Y/Z and xy = T/Z. */
typedef struct {
    fe x, y, z, t;
} point;

/* (y + x)/2, (y - x)/2 and dxy, all times one scale. Halving saves doubling Z in each addition. */
typedef struct {
    fe_loose plus, minus, dxy;
} addend;

#endif
