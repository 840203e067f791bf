/* GCM on AES and carry-less instructions: whole batches in a loop, and the rest in registers.
 *
 * It needs vector.h, and mode.inc's depths. It gives mode.inc's GCM_OPS, and `crypt_with`, which
 * takes the code for both parts as arguments.
 */
#include "gcm/aes_hardware.inc"
#include "gcm/ghash_hardware.inc"
#include "gcm/mode.inc"

/* Encrypts or decrypts batches >= 1 from the state's next counter, and hashes them into its y. */
typedef void batch_loop(uint8_t *out, gcm_state *state, const gcm_key *key, const uint8_t *in,
                        size_t batches);

/* As `crypt` in backend.h, for less than a batch. */
typedef size_t text_function(uint8_t *out, gcm_state *state, const gcm_key *key, const uint8_t *in,
                             size_t len, gcm_task task);

typedef struct {
    batch_loop *open, *seal;
    size_t stack; /* their depth below `crypt_with`, and no less than that of the rest */
} batch_loops;

static NCV_NOINLINE size_t crypt_long(uint8_t *out, gcm_state *state, const gcm_key *key,
                                      const uint8_t *in, size_t len, gcm_task task,
                                      const batch_loops *loops, text_function *rest)
{
    const size_t whole = len - len % BATCH;
    (task & GCM_ENCRYPT ? loops->seal : loops->open)(out, state, key, in, whole / BATCH);
    state->next += (uint32_t)(whole / GCM_BLOCK);
    rest(out + whole, state, key, in + whole, len - whole, task);
    return loops->stack;
}

NCV_INLINE size_t crypt_with(uint8_t *out, gcm_state *state, const gcm_key *key, const uint8_t *in,
                             size_t len, gcm_task task, const batch_loops *loops,
                             text_function *rest)
{
    if (__builtin_expect(len < BATCH, 1))
        return rest(out, state, key, in, len, task);
    return crypt_long(out, state, key, in, len, task, loops, rest);
}
