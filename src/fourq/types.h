/* Points and tables, in the representation of the radix header that was included first. */
#ifndef NCV_FOURQ_TYPES_H
#define NCV_FOURQ_TYPES_H

#include "fourq/group.h"

/* Extended twisted Edwards coordinates: the point (x/z, y/z), with T = ta tb = x y/z.
 * x, y and z have weight 1, and ta and tb at most 4. */
typedef struct {
    fp2 x, y, z, ta, tb;
} point;

/* The addend (x, y) as ((y + x)/2, (y - x)/2, d x y). Each has weight at most 2. */
typedef struct {
    fp2 sum, difference, t;
} affine_entry;

/* The same, with a common denominator: (Y + X, Y - X, 2 d T) and 2 Z. */
typedef struct {
    affine_entry numerators;
    fp2 z;
} entry;

enum {
    TABLE_ENTRIES = 8,
    COMB_ENTRIES = 1 << (COMB_TEETH - 1),
    NAF_ENTRIES = 1 << (NAF_WIDTH - 2)
};

extern const affine_entry COMB[COMB_TABLES][COMB_ENTRIES];
extern const affine_entry KNOWN_BASE[BASE_TABLES][BASE_ENTRIES];
extern const affine_entry ODD_MULTIPLES[4][NAF_ENTRIES];

#endif
