/* Longa's FourQNEON, with each of its two optimisations off and on. Only the three multiplications
 * and make_affine are filled in. */
#ifndef BENCH_PAPERS_LONGA_METHOD_H
#define BENCH_PAPERS_LONGA_METHOD_H

#include "fourq/group.h"

extern const ncv_fourq_ops longa_plain, longa_interleaved, longa_mixed, longa_both;

#endif
