/* The text after the last whole batch, and the tag, in registers. It needs hardware.inc and the
 * functions declared here, and gives `crypt_short`, a text_function. */
_Static_assert(sizeof(text_function *), "include hardware.inc first");

NCV_INLINE void store(uint8_t out[VECTOR], vector x);
NCV_INLINE uint64_t first_word(vector x);
NCV_INLINE vector last_block(vector x); /* as the first, and then zeros */

/* A counter from j0 + distance on, with j0 in every block. It wraps at 32 bits. */
NCV_INLINE vector counter_at(vector j0, uint32_t distance);
NCV_INLINE vector next_counter_blocks(vector *counter);

/* The first 1 to 15 bytes of x. */
NCV_INLINE void store_bytes(uint8_t *out, vector x, size_t len)
{
    if (len & 8) {
        ncv_store_le64(out, first_word(x));
        x = swap(x);
    }
    uint64_t word = first_word(x);
    if (len & 4) {
        ncv_store_le32(out + (len & 8), (uint32_t)word);
        word >>= 32;
    }
    if (len & 2) {
        out[len & 12] = (uint8_t)word;
        out[(len & 12) + 1] = (uint8_t)(word >> 8);
        word >>= 16;
    }
    if (len & 1)
        out[len - 1] = (uint8_t)word;
}

/* How far the text after the last batch has come. */
typedef struct {
    uint8_t *out;
    const uint8_t *in, *power;
    size_t len;
    bool sealing;
    vector y; /* until a block has taken it along */
    products sum;
} progress;

NCV_INLINE void advance(progress *p, size_t bytes)
{
    p->out += bytes;
    p->in += bytes;
    p->power += bytes;
    p->len -= bytes;
    p->y = zero();
}

/* The field element of the ciphertext. */
NCV_INLINE vector to_hash(const progress *p, vector text, vector pad)
{
    return mirror(p->sealing ? text ^ pad : text);
}

NCV_INLINE void take_pair(progress *p, vector first_pad, vector second_pad)
{
    const vector a = settle(load(p->in)), b = settle(load(p->in + VECTOR));
    store(p->out, a ^ first_pad);
    store(p->out + VECTOR, b ^ second_pad);
    add_pair(&p->sum, to_hash(p, a, first_pad) ^ p->y, to_hash(p, b, second_pad), p->power);
    advance(p, 2 * VECTOR);
}

NCV_INLINE void take_block(progress *p, vector pad)
{
    const vector text = settle(load_block(p->in));
    store_block(p->out, text ^ pad);
    add_block(&p->sum, to_hash(p, text, pad) ^ p->y, p->power);
    advance(p, GCM_BLOCK);
}

/* Takes less than a pair. An unfinished block is hashed only if it is the last. */
NCV_INLINE void take_end(progress *p, gcm_state *state, vector pad, vector next_pad, bool last)
{
    static const uint8_t ONES[2 * GCM_BLOCK] = {255, 255, 255, 255, 255, 255, 255, 255,
                                                255, 255, 255, 255, 255, 255, 255, 255};
    NCV_UNROLL
    for (size_t i = 1; i < 2 * WIDTH; i++) {
        if (p->len >= GCM_BLOCK) {
            take_block(p, pad);
            pad = i == WIDTH ? next_pad : last_block(pad);
        }
    }
    if (!p->len)
        return;
    const vector text = settle(load_bytes(p->in, p->len));
    const vector used = pad & load_block(ONES + GCM_BLOCK - p->len);
    store_bytes(p->out, text ^ pad, p->len);
    if (last) {
        add_block(&p->sum, to_hash(p, text, used) ^ p->y, p->power);
        p->y = zero();
    } else {
        store_block(state->partial, text ^ pad ^ (p->sealing ? zero() : used));
    }
}

/* Key stream for `len` bytes, in one half of the lanes or both, and the tag's mask beside it. */
NCV_INLINE void make_pads(vector pads[LANES], gcm_state *state, const cipher_key *key, size_t len)
{
    enum { HALF = LANES / 2 };
    const vector j0 = load_everywhere(state->j0);
    vector counter = counter_at(j0, state->next);
    NCV_UNROLL
    for (size_t i = 0; i < HALF; i++)
        pads[i] = next_counter_blocks(&counter);
    pads[HALF] = j0;
    encrypt(pads, HALF + 1, key);
    store_block(state->mask, pads[HALF]);
    state->has_mask = true;
    if (len <= HALF * VECTOR)
        return;
    NCV_UNROLL
    for (size_t i = HALF; i < LANES; i++)
        pads[i] = next_counter_blocks(&counter);
    encrypt(pads + HALF, HALF, key);
}

NCV_INLINE void take_text(progress *p, gcm_state *state, const vector pads[LANES], bool sealing,
                          bool last)
{
    vector pad = pads[0], next_pad = pads[1];
    p->sealing = sealing;
    NCV_UNROLL
    for (size_t i = 2; i < LANES; i += 2) {
        if (p->len >= 2 * VECTOR) {
            take_pair(p, pad, next_pad);
            pad = pads[i];
            next_pad = pads[i + 1];
        }
    }
    take_end(p, state, pad, next_pad, last);
}

/* As `crypt` in backend.h, for less than a batch. */
static NCV_NOINLINE size_t crypt_short(uint8_t *out, gcm_state *state, const gcm_key *key,
                                       const uint8_t *in, size_t len, gcm_task task)
{
    const key_material *m = material(key);
    const bool last = task & GCM_LAST;
    const size_t count = (len + (last ? 2 * GCM_BLOCK - 1 : 0)) / GCM_BLOCK;
    progress p = {
        .out = out,
        .in = in,
        .power = powers_for(&m->hash, count),
        .len = len,
        .y = mirror(load_block(state->y)),
        .sum = {zero(), zero(), zero()},
    };
    if (len || (last && !state->has_mask)) {
        vector pads[LANES] = {0};
        make_pads(pads, state, &m->cipher, len);
        /* Compiled twice, so that opening hashes without waiting for AES. */
        if (task & GCM_ENCRYPT)
            take_text(&p, state, pads, true, last);
        else
            take_text(&p, state, pads, false, last);
    }
    if (last) {
        /* One load of both would stall on the two stores. */
        const uint64_t text_len = ncv_barrier(state->text_len), aad_len = state->aad_len;
        const vector lengths = from_product(from_words(8 * text_len, 8 * aad_len));
        add_block(&p.sum, lengths ^ p.y, powers_for(&m->hash, 1));
        store_block(state->y, mirror(reduce(p.sum)) ^ load_block(state->mask));
    } else if (count) {
        store_block(state->y, mirror(reduce(p.sum)));
    }
    return SHORT_STACK;
}
