/* The public interface to binary fields. */
#include "base/args.h"
#include "base/bytes.h"
#include "base/wipe.h"
#include "gf2m/field.h"

typedef struct NCV_MAY_ALIAS {
    uint64_t degree; /* 0 if invalid */
    uint64_t words[NCV_FE_WORDS];
} element;
_Static_assert(sizeof(element) <= sizeof(ncv_gf2m_elem), "ncv_gf2m_elem is too small");

size_t ncv_gf2m_elem_sizeof(void)
{
    return sizeof(ncv_gf2m_elem);
}

unsigned ncv_gf2m_degree(const ncv_gf2m *field)
{
    return field ? field->degree : 0;
}

size_t ncv_gf2m_size(const ncv_gf2m *field)
{
    return field ? field->bytes : 0;
}

static bool is_valid(const ncv_gf2m *field, const ncv_gf2m_elem *a)
{
    return field && ((const element *)a)->degree == field->degree;
}

static void load(vec *r, const ncv_gf2m_elem *a)
{
    memcpy(r, ((const element *)a)->words, sizeof(ncv_fe));
}

static void store(const ncv_gf2m *field, ncv_gf2m_elem *r, const vec *a)
{
    element *e = (element *)r;
    *r = (ncv_gf2m_elem){{0}};
    e->degree = field->degree;
    NCV_UNROLL
    for (unsigned i = 0; i < NCV_FE_VECS; i++)
        if (i < field->vecs)
            memcpy(e->words + 2 * i, &a[i], sizeof(vec));
}

/* Every operation below runs in a frame of its own, which its public function then wipes. */

static NCV_NOINLINE bool read_bytes(const ncv_gf2m *field, ncv_gf2m_elem *r, const uint8_t *in,
                                    size_t len, bool reducing)
{
    ncv_fe x;
    if (reducing)
        ncv_fe_reduce(field, x, in, len);
    else if (!ncv_declassify_mask(ncv_fe_decode(field, x, in))) /* The status reveals it. */
        return false;
    store(field, r, x);
    return true;
}

static ncv_status import(const ncv_gf2m *field, ncv_gf2m_elem *r, const uint8_t *in, size_t len,
                         bool reducing)
{
    if (field && !reducing && len != field->bytes)
        return NCV_ERR_LENGTH;
    bool accepted = field && read_bytes(field, r, in, len, reducing);
    ncv_wipe_traces(field ? field->ops()->stack : 0);
    if (accepted)
        return NCV_OK;
    ncv_wipe(r, sizeof *r);
    return field ? NCV_ERR_FORMAT : NCV_ERR_ARGUMENT;
}

ncv_status ncv_gf2m_decode(const ncv_gf2m *field, ncv_gf2m_elem *r, const uint8_t *in, size_t len)
{
    return import(field, r, in, len, false);
}

ncv_status ncv_gf2m_reduce(const ncv_gf2m *field, ncv_gf2m_elem *r, const uint8_t *in, size_t len)
{
    return import(field, r, in, len, true);
}

static NCV_NOINLINE void write_bytes(const ncv_gf2m *field, uint8_t *out, const ncv_gf2m_elem *a)
{
    ncv_fe x;
    load(x, a);
    ncv_fe_encode(field, out, x);
}

ncv_status ncv_gf2m_encode(const ncv_gf2m *field, uint8_t *out, size_t *len, const ncv_gf2m_elem *a)
{
    if (!is_valid(field, a))
        return ncv_fail(out, len, NCV_ERR_ARGUMENT);
    if (!ncv_fits(len, field->bytes))
        return NCV_ERR_BUFFER;
    write_bytes(field, out, a);
    ncv_wipe_traces(field->ops()->stack);
    return NCV_OK;
}

typedef enum { ADD, MUL, SQR_N, INVERT, SQRT, HALF_TRACE, TRACE, EQUAL } operation;

/* The last two operations return their result; the others write it to `r`. */
static NCV_NOINLINE int compute(const ncv_gf2m *field, ncv_gf2m_elem *r, operation op,
                                const ncv_gf2m_elem *a, const ncv_gf2m_elem *b, unsigned times)
{
    ncv_fe x, y;
    load(x, a);
    load(y, b);
    switch (op) {
    case ADD:
        ncv_fe_add(field, x, x, y);
        break;
    case MUL:
        ncv_fe_mul(field, x, x, y);
        break;
    case SQR_N:
        if (times)
            field->ops()->sqr_n(x, x, times);
        break;
    case INVERT:
        ncv_fe_invert(field, x, x);
        break;
    case SQRT:
        ncv_fe_sqrt(field, x, x);
        break;
    case HALF_TRACE:
        ncv_fe_half_trace(field, x, x);
        break;
    case TRACE:
        return (int)ncv_fe_trace(field, x);
    case EQUAL:
        return (int)(ncv_fe_equal(field, x, y) & 1);
    }
    store(field, r, x);
    return 0;
}

/* Returns -1, and leaves any `r` invalid, if an operand is. */
NCV_INLINE int apply(const ncv_gf2m *field, ncv_gf2m_elem *r, operation op, const ncv_gf2m_elem *a,
                     const ncv_gf2m_elem *b, unsigned times)
{
    if (!is_valid(field, a) || !is_valid(field, b) ||
        (op == HALF_TRACE && field->degree % 2 == 0)) {
        if (r)
            ncv_wipe(r, sizeof *r);
        return -1;
    }
    const ncv_field_ops *ops = field->ops();
    volatile int kept = compute(field, r, op, a, b, times); /* In one place, which is erased. */
    /* The first three operations are so short that a deeper wipe would be most of their time. */
    ncv_wipe_traces(op <= SQR_N ? ops->product_stack : ops->stack);
    const int result = kept;
    kept = 0;
    return result;
}

void ncv_gf2m_add(const ncv_gf2m *field, ncv_gf2m_elem *r, const ncv_gf2m_elem *a,
                  const ncv_gf2m_elem *b)
{
    apply(field, r, ADD, a, b, 0);
}

void ncv_gf2m_mul(const ncv_gf2m *field, ncv_gf2m_elem *r, const ncv_gf2m_elem *a,
                  const ncv_gf2m_elem *b)
{
    apply(field, r, MUL, a, b, 0);
}

void ncv_gf2m_sqr(const ncv_gf2m *field, ncv_gf2m_elem *r, const ncv_gf2m_elem *a)
{
    apply(field, r, SQR_N, a, a, 1);
}

void ncv_gf2m_sqr_n(const ncv_gf2m *field, ncv_gf2m_elem *r, const ncv_gf2m_elem *a, unsigned times)
{
    /* Squaring has order m, so no count takes long. Cores may lack a divider. */
    for (int shift = 31; field && times >= field->degree; shift--)
        if (times >> shift >= field->degree)
            times -= (unsigned)field->degree << shift;
    apply(field, r, SQR_N, a, a, times);
}

void ncv_gf2m_invert(const ncv_gf2m *field, ncv_gf2m_elem *r, const ncv_gf2m_elem *a)
{
    apply(field, r, INVERT, a, a, 0);
}

void ncv_gf2m_sqrt(const ncv_gf2m *field, ncv_gf2m_elem *r, const ncv_gf2m_elem *a)
{
    apply(field, r, SQRT, a, a, 0);
}

void ncv_gf2m_half_trace(const ncv_gf2m *field, ncv_gf2m_elem *r, const ncv_gf2m_elem *a)
{
    apply(field, r, HALF_TRACE, a, a, 0);
}

int ncv_gf2m_trace(const ncv_gf2m *field, const ncv_gf2m_elem *a)
{
    return apply(field, NULL, TRACE, a, a, 0);
}

int ncv_gf2m_equal(const ncv_gf2m *field, const ncv_gf2m_elem *a, const ncv_gf2m_elem *b)
{
    return is_valid(field, a) && is_valid(field, b) ? apply(field, NULL, EQUAL, a, b, 0) : 0;
}
