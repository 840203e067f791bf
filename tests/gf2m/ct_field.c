/* Every field operation, on secret elements. */
#include <neoncurve/gf2m.h>
#include <stdlib.h>

#include "ct/ct.h"

static const ncv_gf2m *field;
static uint8_t wide[150], bytes[72];
static ncv_gf2m_elem a, b;
static int answers[2];

static void prepare(const char *subject, unsigned variant)
{
    field = ncv_gf2m_by_degree((unsigned)strtoul(subject, NULL, 10));
    ct_fill_secret(wide, sizeof wide, variant);
}

static ncv_status call(void)
{
    size_t len = sizeof bytes;
    ncv_status status = ncv_gf2m_reduce(field, &a, wide, sizeof wide);
    if (status == NCV_OK)
        status = ncv_gf2m_encode(field, bytes, &len, &a);
    if (status == NCV_OK)
        status = ncv_gf2m_decode(field, &b, bytes, len);
    ncv_gf2m_sqr(field, &b, &b);
    ncv_gf2m_add(field, &b, &b, &a);
    ncv_gf2m_mul(field, &b, &b, &a);
    ncv_gf2m_sqr_n(field, &b, &b, 3);
    ncv_gf2m_invert(field, &b, &b);
    ncv_gf2m_sqrt(field, &b, &b);
    answers[0] = ncv_gf2m_trace(field, &b);
    answers[1] = ncv_gf2m_equal(field, &a, &b);
    ncv_gf2m_half_trace(field, &b, &b);
    return status;
}

CT_CASE(field_operations,
        .covers = "ncv_gf2m_reduce ncv_gf2m_encode ncv_gf2m_decode ncv_gf2m_sqr ncv_gf2m_add "
                  "ncv_gf2m_mul ncv_gf2m_sqr_n ncv_gf2m_invert ncv_gf2m_sqrt ncv_gf2m_trace "
                  "ncv_gf2m_equal ncv_gf2m_half_trace",
        .subjects = "128 163 233 251 283 409 571", .prepare = prepare, .call = call)
