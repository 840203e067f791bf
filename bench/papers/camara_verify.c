/* The library's verifications on one input each. The mean of 16, for five curves on three cores,
 * would take longer to model than all the other tables together. */
#include "../ops/ec2m.c" /* NOLINT(bugprone-suspicious-include) */

BENCH_OP(verify_one, keys, .prepare = prepare_signature, .run = verify)
BENCH_OP(ecsdsa_verify_one, keys, .prepare = prepare_schnorr_signature, .run = schnorr_verify)
