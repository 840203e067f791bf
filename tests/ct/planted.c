/* Leaks that both checks must catch, and lawful cases that they must pass. */
#include "base/ct.h"
#include "ct/ct.h"

static uint8_t secret[32];
static volatile uint8_t table[256], sink;

static void prepare(const char *subject, unsigned variant)
{
    (void)subject;
    ct_fill_secret(secret, sizeof secret, variant);
}

static ncv_status look_up(void)
{
    sink = table[secret[0]];
    return NCV_OK;
}

static ncv_status branch(void)
{
    for (uint8_t bits = secret[0]; bits; bits >>= 1)
        sink = 0;
    return NCV_OK;
}

/* Draws until a public verdict accepts, as a signature draws nonces. */
static ncv_status reject(void)
{
    for (size_t i = 1; i < sizeof secret && ncv_declassify_mask(ncv_mask_bit(secret[i])); i++)
        sink = 0;
    return NCV_OK;
}

static ncv_status reject_then_look_up(void)
{
    (void)reject();
    return look_up();
}

static ncv_status publish_then_branch(void)
{
    ncv_declassify(secret + 16, 16);
    return branch();
}

static ncv_status scan(void)
{
    uint64_t found = 0;
    for (size_t i = 0; i < sizeof table; i++)
        found |= table[i] & ncv_mask_equal(i, secret[0]);
    sink = (uint8_t)found;
    return NCV_OK;
}

CT_CASE(leaky_index, .covers = "", .prepare = prepare, .call = look_up)
CT_CASE(leaky_branch, .covers = "", .prepare = prepare, .call = branch)
CT_CASE(leaky_after_verdict, .covers = "", .prepare = prepare, .call = reject_then_look_up)
CT_CASE(leaky_after_result, .covers = "", .prepare = prepare, .call = publish_then_branch)
CT_CASE(lawful_rejection, .covers = "", .prepare = prepare, .call = reject)
CT_CASE(lawful_scan, .covers = "", .prepare = prepare, .call = scan)
CT_CASE(false_claim, .covers = "ncv_status_text", .prepare = prepare, .call = scan)
