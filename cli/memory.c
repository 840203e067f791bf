/* Memory for secrets. */
#include <stdlib.h>

#include "cli.h"

typedef struct secret_block {
    struct secret_block *next;
    size_t len;
    max_align_t data[];
} secret_block;

static secret_block *secrets;

static void wipe_secrets(void)
{
    while (secrets != NULL) {
        secret_block *block = secrets;
        secrets = block->next;
        ncv_wipe(block->data, block->len);
        free(block);
    }
}

void *secret_memory(size_t len)
{
    secret_block *block = calloc(1, sizeof *block + len);
    if (block == NULL || (secrets == NULL && atexit(wipe_secrets) != 0))
        die("out of memory");
    block->next = secrets;
    block->len = len;
    secrets = block;
    return block->data;
}
