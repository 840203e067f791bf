/* Multiplications by Horner's rule over tables of a point's odd digits. Koblitz curves shift by the
 * Frobenius map where the others double. */
#include "base/bytes.h"
#include "ec2m/group.h"
#include "ec2m/tau.h"

typedef vec full_table[NCV_MAX_ENTRIES * sizeof(ncv_addend) / sizeof(vec)];

static size_t full_vecs(const ncv_curve *curve)
{
    return 2 * (size_t)curve->field->words;
}

/* Entry i is alpha_(2i + 1) p. The steps, and so the digits, are constants of the curve. */
static NCV_NOINLINE void build_tau_table(vec *table, const ncv_xzs *p, const ncv_tau_window *window,
                                         const ncv_curve *curve)
{
    const ncv_group_ops *ops = curve->ops();
    const size_t stride = full_vecs(curve);
    ops->prepare(table, p, curve);
    for (unsigned i = 0; i + 1 < 1U << (window->set.width - 2); i++) {
        const ncv_tau_step step = window->steps[i];
        ncv_xzs sum;
        ops->load(&sum, ncv_addend_vartime(table, stride, step.shifted), step.shifted, false,
                  curve);
        ops->add(&sum, step.power, ncv_addend_vartime(table, stride, step.added), step.added, false,
                 curve);
        ops->prepare(table + step.entry * stride, &sum, curve);
    }
}

/* Entry i is [2i + 1]p. */
static NCV_NOINLINE void build_odd_table(vec *table, const ncv_xzs *p, const ncv_curve *curve)
{
    const ncv_group_ops *ops = curve->ops();
    ncv_xzs sum = *p;
    ncv_addend twice;
    ops->prepare(table, p, curve);
    ops->double_n(&sum, 1, curve);
    ops->prepare(twice, &sum, curve);
    sum = *p;
    for (size_t i = 1; i < 1U << (curve->window - 2); i++) {
        ops->add(&sum, 0, twice, 1, false, curve);
        ops->prepare(table + i * full_vecs(curve), &sum, curve);
    }
}

void ncv_xzs_mul(ncv_xzs *r, const uint64_t *k, const ncv_xzs *p, const ncv_curve *curve)
{
    const ncv_group_ops *ops = curve->ops();
    int8_t digits[NCV_MAX_REGULAR_DIGITS];
    full_table table;
    ncv_addend entries[2];
    unsigned width = curve->window, i = curve->regular_digits;
    if (curve->koblitz) {
        /* A larger table pays if its lookups take no time. */
        const ncv_tau_window *window =
            ops->window_step ? curve->koblitz->widest : curve->koblitz->window;
        width = window->set.width;
        i = window->regular_digits;
        ncv_tau_recode_regular(digits, k, window, curve);
        build_tau_table(table, p, window, curve);
    } else {
        ncv_ec_recode_regular(digits, k, curve);
        build_odd_table(table, p, curve);
    }

    const unsigned count = 1U << (width - 2);
    ops->lookup(entries[0], table, count, digits[--i], false);
    ops->load(r, entries[0], digits[i--], false, curve);
    ops->lookup(entries[i % 2], table, count, digits[i], false);
    for (; i > 0; i--) {
        vec *entry = entries[i % 2], *next = entries[1 - i % 2];
        if (ops->window_step) {
            ops->window_step(r, entry, digits[i], next, table, digits[i - 1]);
        } else {
            ops->lookup(next, table, count, digits[i - 1], false);
            ops->add(r, width - 1, entry, digits[i], false, curve);
        }
    }
    ops->add(r, width - 1, entries[0], digits[0], false, curve);
}

/* A NAF, or a part of one, and its table. Up to a multiple of 8, the digits past `length` are 0. */
typedef struct {
    const int8_t *digits;
    unsigned length;
    const vec *table;
    bool fixed;
} naf;

/* Interleaves the NAFs (Moller 2001), so that they share their shifts. */
NCV_INLINE void sum_vartime(ncv_xzs *r, const naf *nafs, size_t count, const ncv_curve *curve)
{
    const ncv_group_ops *ops = curve->ops();
    const size_t strides[2] = {full_vecs(curve), curve->entry_vecs};
    unsigned length = 0, place = 0; /* The sum so far is r, shifted by `place`. */
    bool empty = true;
    for (size_t i = 0; i < count; i++)
        length = nafs[i].length > length ? nafs[i].length : length;

    for (unsigned block = (length + 7) / 8; block-- > 0;) {
        /* Bit 8j + i says that NAF i has a digit at place j of the block. Such digits are odd. */
        uint64_t present = 0;
        for (size_t i = 0; i < count; i++)
            if (8 * block < nafs[i].length)
                present |= (ncv_load_le64((const uint8_t *)nafs[i].digits + 8 * (size_t)block) &
                            0x0101010101010101)
                           << i;
        while (present) {
            const unsigned bit = 63U - (unsigned)__builtin_clzll(present), at = 8 * block + bit / 8;
            const naf *from = &nafs[bit % 8];
            const int digit = (int)from->digits[at];
            const vec *q = ncv_addend_vartime(from->table, strides[from->fixed], digit);
            if (empty)
                ops->load(r, q, digit, from->fixed, curve);
            else
                ops->add(r, place - at, q, digit, from->fixed, curve);
            present ^= (uint64_t)1 << bit;
            empty = false;
            place = at;
        }
    }
    if (empty)
        ncv_xzs_identity(r);
    if (place)
        ops->shift(r, place, curve);
}

void ncv_xzs_mul_double_vartime(ncv_xzs *r, const uint64_t *k, const uint64_t *l, const ncv_xzs *p,
                                const ncv_curve *curve)
{
    const ncv_koblitz *koblitz = curve->koblitz;
    int8_t digits[2][NCV_MAX_NAF_DIGITS];
    full_table table;
    naf nafs[2] = {{digits[0], 0, curve->naf_table, true}, {digits[1], 0, table, false}};
    if (koblitz) {
        nafs[0].length = ncv_tau_recode_naf_vartime(digits[0], k, &koblitz->fixed, curve);
        nafs[1].length = ncv_tau_recode_naf_vartime(digits[1], l, &koblitz->window->set, curve);
        build_tau_table(table, p, koblitz->window, curve);
    } else {
        const size_t words = curve->order.words, count = (curve->order.bits + 8U) / 8 * 8;
        nafs[0].length =
            (unsigned)ncv_words_naf_vartime(digits[0], count, k, words, curve->naf_width);
        nafs[1].length = (unsigned)ncv_words_naf_vartime(digits[1], count, l, words, curve->window);
        build_odd_table(table, p, curve);
    }
    sum_vartime(r, nafs, NCV_COUNT(nafs), curve);
}

/* Each NAF is cut in two, which halves the Frobenius maps. */
void ncv_xzs_mul_nafs_vartime(ncv_xzs *r, const uint64_t *k, const uint64_t *l, const vec *tables,
                              const ncv_curve *curve)
{
    const unsigned cut = curve->koblitz->cut;
    const size_t upper = (size_t)curve->entry_vecs << (curve->naf_width - 2);
    int8_t digits[2][NCV_MAX_NAF_DIGITS];
    naf nafs[4];
    for (size_t i = 0; i < 2; i++) {
        const vec *table = i ? tables : curve->naf_table;
        const unsigned length =
            ncv_tau_recode_naf_vartime(digits[i], i ? l : k, &curve->koblitz->fixed, curve);
        const unsigned low = length < cut ? length : cut;
        nafs[2 * i] = (naf){digits[i], low, table, true};
        nafs[2 * i + 1] = (naf){digits[i] + cut, length - low, table + upper, true};
    }
    sum_vartime(r, nafs, NCV_COUNT(nafs), curve);
}
