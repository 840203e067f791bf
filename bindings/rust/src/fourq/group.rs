use rand_core::TryCryptoRng;
use subtle::ConstantTimeEq;

use crate::batch::{self, Outcomes};
use crate::{Error, random, sys};

/// An integer modulo the group's order, with `+`, `-` and `*`.
#[derive(Clone)]
pub struct Scalar([u8; 32]);

secret!(Scalar: 0);

impl Scalar {
    fn computed(call: impl FnOnce(*mut u8)) -> Self {
        let mut r = Self([0; 32]);
        call(r.0.as_mut_ptr());
        r
    }

    fn at(&self) -> *const u8 {
        self.0.as_ptr()
    }

    /// Reduces a little-endian integer of any length.
    pub fn reduce(bytes: &[u8]) -> Self {
        // SAFETY: any length is allowed.
        Self::computed(|r| unsafe { sys::ncv_fourq_scalar_reduce(r, bytes.as_ptr(), bytes.len()) })
    }

    /// Draws a scalar other than zero.
    pub fn random<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, Error> {
        let mut r = Self([0; 32]);
        // SAFETY: each scalar has 32 bytes.
        random::lend(rng, |rng| unsafe { sys::ncv_fourq_scalar_random(r.0.as_mut_ptr(), rng) })
            .check()?;
        Ok(r)
    }

    /// The value, which is below the order.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }

    /// `1 / self`, or `None` for zero.
    pub fn invert(&self) -> Option<Self> {
        let mut r = Self([0; 32]);
        // SAFETY: each scalar has 32 bytes.
        unsafe { sys::ncv_fourq_scalar_invert(r.0.as_mut_ptr(), self.at()) }.check().ok()?;
        Some(r)
    }

    fn sum(&self, other: &Self) -> Self {
        // SAFETY: each scalar has 32 bytes.
        Self::computed(|r| unsafe { sys::ncv_fourq_scalar_add(r, self.at(), other.at()) })
    }

    fn negated(&self) -> Self {
        // SAFETY: each scalar has 32 bytes.
        Self::computed(|r| unsafe { sys::ncv_fourq_scalar_sub(r, [0; 32].as_ptr(), self.at()) })
    }
}

additive!(Scalar);
operator!(Mul::mul(a: Scalar, b: Scalar) -> Scalar {
    // SAFETY: each scalar has 32 bytes.
    Scalar::computed(|r| unsafe { sys::ncv_fourq_scalar_mul(r, a.at(), b.at()) })
});

impl PartialEq for Scalar {
    fn eq(&self, other: &Self) -> bool {
        self.0.ct_eq(&other.0).into()
    }
}

impl Eq for Scalar {}

/// A point of the subgroup of prime order, with `+`, `-` and `*` by a [`Scalar`].
#[derive(Clone)]
pub struct Point(sys::ncv_fourq_point);

secret!(Point: 0);

impl Point {
    fn computed(call: impl FnOnce(&mut sys::ncv_fourq_point)) -> Self {
        let mut r = Self(sys::ncv_fourq_point::ZERO);
        call(&mut r.0);
        r
    }

    /// The neutral point.
    pub fn identity() -> Self {
        // SAFETY: references only.
        Self::computed(|r| unsafe { sys::ncv_fourq_point_identity(r) })
    }

    /// The standard generator G.
    pub fn generator() -> Self {
        // SAFETY: references only.
        Self::computed(|r| unsafe { sys::ncv_fourq_point_generator(r) })
    }

    /// `k G`, from precomputed tables.
    pub fn mul_base(k: &Scalar) -> Self {
        // SAFETY: references only.
        Self::computed(|r| unsafe { sys::ncv_fourq_mul_base(r, k.at()) })
    }

    /// `k G + l p`, in a time that reveals `k` and `l`.
    pub fn mul_double_vartime(k: &Scalar, l: &Scalar, p: &Self) -> Self {
        // SAFETY: references only.
        Self::computed(|r| unsafe { sys::ncv_fourq_mul_double_vartime(r, k.at(), l.at(), &p.0) })
    }

    /// Maps a digest to the group, as FourQlib's `HashToCurve` does. The result is not uniform.
    pub fn map(digest: &[u8; 32]) -> Self {
        // SAFETY: references only.
        Self::computed(|r| unsafe { sys::ncv_fourq_point_map(r, digest.as_ptr()) })
    }

    /// Reads 32 or 64 bytes. Anything outside the subgroup is [`Error::PublicKey`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let mut r = Self(sys::ncv_fourq_point::ZERO);
        // SAFETY: the library checks the length.
        unsafe { sys::ncv_fourq_point_decode(&mut r.0, bytes.as_ptr(), bytes.len()) }.check()?;
        Ok(r)
    }

    /// Reads any point P of the curve, and clears the cofactor: the result is 392 P.
    pub fn from_bytes_cleared(bytes: &[u8]) -> Result<Self, Error> {
        let mut r = Self(sys::ncv_fourq_point::ZERO);
        // SAFETY: the library checks the length.
        unsafe { sys::ncv_fourq_point_decode_cleared(&mut r.0, bytes.as_ptr(), bytes.len()) }
            .check()?;
        Ok(r)
    }

    fn encoded<const LEN: usize>(&self) -> [u8; LEN] {
        let mut out = [0; LEN];
        // SAFETY: `LEN` is the array's length.
        unsafe { sys::ncv_fourq_point_encode(out.as_mut_ptr(), LEN, &self.0) }.infallible();
        out
    }

    /// y, and the sign of x.
    pub fn to_bytes(&self) -> [u8; 32] {
        self.encoded()
    }

    /// The affine x, then y.
    pub fn to_uncompressed_bytes(&self) -> [u8; 64] {
        self.encoded()
    }

    /// Whether this is the neutral point.
    pub fn is_identity(&self) -> bool {
        // SAFETY: references only.
        unsafe { sys::ncv_fourq_point_is_identity(&self.0) != 0 }
    }

    fn sum(&self, other: &Self) -> Self {
        // SAFETY: references only.
        Self::computed(|r| unsafe { sys::ncv_fourq_point_add(r, &self.0, &other.0) })
    }

    fn negated(&self) -> Self {
        // SAFETY: references only.
        Self::computed(|r| unsafe { sys::ncv_fourq_point_negate(r, &self.0) })
    }
}

additive!(Point);
operator!(Mul::mul(p: Point, k: Scalar) -> Point {
    // SAFETY: references only.
    Point::computed(|r| unsafe { sys::ncv_fourq_mul(r, k.at(), &p.0) })
});

impl PartialEq for Point {
    fn eq(&self, other: &Self) -> bool {
        // SAFETY: references only.
        unsafe { sys::ncv_fourq_point_equal(&self.0, &other.0) != 0 }
    }
}

impl Eq for Point {}

/// How [`mul_batch`] turns each item into a point.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// As [`Point::from_bytes`].
    Decode = sys::NCV_FOURQ_DECODE as isize,
    /// As [`Point::from_bytes_cleared`].
    Cleared = sys::NCV_FOURQ_DECODE_CLEARED as isize,
    /// As [`Point::map`]; items have 32 bytes.
    Map = sys::NCV_FOURQ_MAP as isize,
}

/// Multiplies many encoded points by one scalar, in place. `LEN` is 32 or 64.
///
/// A bad point fails alone: it is zeroed, the others are computed, and the result is
/// [`Error::PublicKey`]. No good point encodes as zeros.
pub fn mul_batch<const LEN: usize>(
    points: &mut [[u8; LEN]],
    k: &Scalar,
    input: Input,
) -> Result<(), Error> {
    multiply(points, None, k, input)
}

/// The same as [`mul_batch`], and says in `each` what came of each point.
pub fn mul_batch_each<const LEN: usize>(
    points: &mut [[u8; LEN]],
    each: &mut [Result<(), Error>],
    k: &Scalar,
    input: Input,
) -> Result<(), Error> {
    multiply(points, Some(each), k, input)
}

fn multiply<const LEN: usize>(
    points: &mut [[u8; LEN]],
    each: Outcomes<'_>,
    k: &Scalar,
    input: Input,
) -> Result<(), Error> {
    if LEN != 32 && (LEN != 64 || input == Input::Map) {
        return Err(Error::Length);
    }
    batch::run(points.len(), each, |each, start, count| {
        let items = points[start..].as_mut_ptr().cast();
        // SAFETY: the output is exactly the input, which has `count` more items.
        unsafe { sys::ncv_fourq_mul_batch(items, each, k.at(), input as _, items, LEN, count) }
    })
}
