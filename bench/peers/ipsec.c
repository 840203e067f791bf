/* intel-ipsec-mb, through its direct calls, with the code that it picks for this processor. */
#include <intel-ipsec-mb.h>

#include "message.h"

static IMB_MGR *manager;

static void prepare(void *state, const char *subject)
{
    message *m = state;
    prepare_message(m, subject);
    manager = alloc_mb_mgr(0);
    BENCH_REQUIRE(manager);
    init_mb_mgr_auto(manager, NULL);
    m->key = bench_buffer(sizeof(struct gcm_key_data));
    IMB_AES128_GCM_PRE(manager, m->secret, m->key);
    BENCH_REQUIRE(imb_get_errno(manager) == 0);
}

static int seal(void *state)
{
    message *m = state;
    struct gcm_context_data context;
    IMB_AES128_GCM_ENC(manager, m->key, &context, m->sealed, m->plain, m->len, m->iv, NULL, 0,
                       m->tag, sizeof m->tag);
    return 0;
}

BENCH_OP(gcm_seal, message, .prepare = prepare, .run = seal)
