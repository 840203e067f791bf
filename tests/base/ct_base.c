/* Drawing and erasing secrets. */
#include <neoncurve/random.h>
#include <string.h>

#include "ct/ct.h"

static uint8_t entropy[100], drawn[sizeof entropy];

static void prepare(const char *subject, unsigned variant)
{
    (void)subject;
    ct_fill_secret(entropy, sizeof entropy, variant);
}

static int fill(void *user, uint8_t *out, size_t len)
{
    memcpy(out, user, len);
    return 0;
}

static ncv_status draw_and_wipe(void)
{
    const ncv_rng rng = {fill, entropy};
    const ncv_status status = ncv_random(drawn, sizeof drawn, &rng);
    ncv_wipe(drawn, sizeof drawn);
    return status;
}

CT_CASE(draw_and_wipe, .covers = "ncv_random ncv_wipe", .prepare = prepare, .call = draw_and_wipe)
