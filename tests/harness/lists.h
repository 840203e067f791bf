/* Every list of implementations in this build, as LIST(module, chooser less its ncv_). */
#if NCV_WITH_SCALAR
LIST(scalar, modn_transforms)
#endif
#if NCV_WITH_HASH
LIST(hash, sha256_ops)
LIST(hash, sha512_ops)
#endif
#if NCV_WITH_POLY
LIST(poly, poly_ops)
#endif
#if NCV_WITH_X25519
LIST(x25519, x25519_best_base)
LIST(x25519, x25519_best_ladder)
LIST(x25519, x25519_best_many)
#endif
#if NCV_WITH_FOURQ
LIST(fourq, fourq_group)
#endif
#if NCV_WITH_GCM
LIST(gcm, gcm_ops)
#endif
NCV_EACH_FIELD(FIELD_LIST)
NCV_EACH_CURVE(GROUP_LIST)
