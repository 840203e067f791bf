/* Private set intersection by Diffie-Hellman (Meadows), between parties who follow the protocol.
 *
 * Each side maps its items to points and multiplies them by its own secret, then multiplies the
 * other side's points by that secret too. Equal items end as equal points; the rest look random.
 * The client learns which of its items the server has, and each learns how many the other holds.
 */
#include <neoncurve/neoncurve.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ITEMS = 4, POINT = NCV_FOURQ_COMPRESSED_SIZE };

static void require(ncv_status status)
{
    if (status != NCV_OK) {
        fprintf(stderr, "psi: %s\n", ncv_status_text(status));
        exit(EXIT_FAILURE);
    }
}

static void blind(uint8_t *points, const uint8_t secret[32], const char *const items[ITEMS])
{
    for (size_t i = 0; i < ITEMS; i++) {
        size_t len = POINT;
        require(ncv_hash_digest(points + i * POINT, &len, NCV_SHA256, (const uint8_t *)items[i],
                                strlen(items[i])));
    }
    require(ncv_fourq_mul_batch(points, NULL, secret, NCV_FOURQ_MAP, points, POINT, ITEMS));
}

/* These points come from the other side, so they are checked as they are decoded. */
static void blind_again(uint8_t *points, const uint8_t secret[32])
{
    require(ncv_fourq_mul_batch(points, NULL, secret, NCV_FOURQ_DECODE, points, POINT, ITEMS));
}

static int compare(const void *a, const void *b)
{
    return memcmp(a, b, POINT);
}

int main(void)
{
    static const char *const client_items[ITEMS] = {"apple", "fig", "lime", "plum"};
    static const char *const server_items[ITEMS] = {"plum", "pear", "fig", "quince"};
    uint8_t client_secret[32], server_secret[32], client[ITEMS * POINT], server[ITEMS * POINT];
    require(ncv_fourq_scalar_random(client_secret, NULL));
    require(ncv_fourq_scalar_random(server_secret, NULL));

    /* The client sends its points. */
    blind(client, client_secret, client_items);

    /* The server returns them in order, with its own; sorting hides the order of its items. */
    blind_again(client, server_secret);
    blind(server, server_secret, server_items);
    qsort(server, ITEMS, POINT, compare);

    /* The client compares. */
    blind_again(server, client_secret);
    qsort(server, ITEMS, POINT, compare);
    unsigned shared = 0;
    for (size_t i = 0; i < ITEMS; i++) {
        if (bsearch(client + i * POINT, server, ITEMS, POINT, compare)) {
            printf("both have %s\n", client_items[i]);
            shared |= 1U << i;
        }
    }

    ncv_wipe(client_secret, sizeof client_secret);
    ncv_wipe(server_secret, sizeof server_secret);
    return shared == (1U << 1 | 1U << 3) ? EXIT_SUCCESS : EXIT_FAILURE; /* fig and plum */
}
