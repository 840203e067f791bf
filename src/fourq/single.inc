/* Sums, comparison and normalisation of points in the canonical form. */

static void add(ncv_fourq_xyz *r, const ncv_fourq_xyz *p, const ncv_fourq_xyz *q)
{
    point sum;
    entry addend;
    entry_load(&addend, q);
    point_load(&sum, p);
    point_extend(&sum);
    point_add(&sum, &addend);
    point_store(r, &sum);
}

static void twice(ncv_fourq_xyz *r, const ncv_fourq_xyz *p)
{
    point result;
    point_load(&result, p);
    point_double(&result);
    point_store(r, &result);
}

static ncv_mask equal(const ncv_fourq_xyz *p, const ncv_fourq_xyz *q)
{
    point a, b;
    point_load(&a, p);
    point_load(&b, q);
    fp2_mul(&a.x, &a.x, &b.z);
    fp2_mul(&a.y, &a.y, &b.z);
    fp2_mul(&b.x, &b.x, &a.z);
    fp2_mul(&b.y, &b.y, &a.z);
    return fp2_equal(&a.x, &b.x) & fp2_equal(&a.y, &b.y);
}

static void fp2_scale(fp2 *r, const fp2 *a, fp factor)
{
    fp x = re(a), y = im(a);
    fp_mul_to(&x, &x, &factor);
    fp_mul_to(&y, &y, &factor);
    fp2_join(r, x, y);
}

/* 1/z = conj(z)/norm(z), and the norms share one inversion (Montgomery's trick). No point of the
 * curve has z = 0. */
static void make_affine(ncv_fourq_xyz *points, size_t count)
{
    fp norm[NCV_BATCH_CHUNK], prefix[NCV_BATCH_CHUNK], product = REAL_ONE;
    point p;
    for (size_t i = 0; i < count; i++) {
        fp2_load(&p.z, &points[i].z);
        norm[i] = fp2_norm(&p.z);
        prefix[i] = product;
        fp_mul_to(&product, &product, &norm[i]);
    }

    fp inverse = fp_invert(product);
    for (size_t i = count; i-- > 0;) {
        point_load(&p, &points[i]);
        fp2_conjugate(&p.z, &p.z);
        fp_mul_to(&prefix[i], &prefix[i], &inverse);
        fp_mul_to(&inverse, &inverse, &norm[i]);
        fp2_scale(&p.z, &p.z, prefix[i]);
        fp2_mul(&p.x, &p.x, &p.z);
        fp2_mul(&p.y, &p.y, &p.z);
        fp2_store(&points[i].x, &p.x);
        fp2_store(&points[i].y, &p.y);
        points[i].z = ncv_fourq_generator.z;
    }
}
