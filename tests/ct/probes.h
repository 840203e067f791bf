/* What no trace shows: whether a secret reaches an AArch64 instruction whose time depends on it. */
#ifndef TESTS_CT_PROBES_H
#define TESTS_CT_PROBES_H

#include <stdbool.h>

/* Rewrites this program, so that each division and 64-bit multiplication first mixes its operands
 * into x18, which the library leaves alone. Products of lengths and indices then give the same x18
 * whatever the secrets are, and others do not. Does nothing on other processors. False if it fails.
 */
bool ct_insert_probes(void);

#endif
