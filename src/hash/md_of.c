/* SHA-1 and SHA-2 by number, apart so that static links can leave out those that are not named. */
#include "hash/md.h"

const ncv_md *ncv_md_of(ncv_hash hash)
{
    switch (hash) {
    case NCV_SHA1:
        return &ncv_md_sha1;
    case NCV_SHA224:
        return &ncv_md_sha224;
    case NCV_SHA256:
        return &ncv_md_sha256;
    case NCV_SHA384:
        return &ncv_md_sha384;
    case NCV_SHA512:
        return &ncv_md_sha512;
    default:
        return NULL;
    }
}
