/* The last step of every scalar multiplication: from a fraction to its reduced value. */

/* out = x / z, or 0 if z = 0. Overwrites z. */
static void fe_divide(uint64_t out[4], const fe *x, fe *z)
{
    fe_to_words(out, z);
    ncv_modn_invert(out, out, &ncv_x25519_prime);
    fe_from_words(&z->loose, out);
    fe_mul(z, &x->loose, &z->loose);
    fe_to_words(out, z);
}
