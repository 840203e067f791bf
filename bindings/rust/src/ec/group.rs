use rand_core::TryCryptoRng;

use super::{Curve, PublicKey, SecretKey};
use crate::sys::{NCV_COMPRESSED as COMPRESSED, NCV_UNCOMPRESSED as UNCOMPRESSED};
use crate::{Bytes, Error, sys};

/// The library marks a result of mixed curves by leaving it without one.
#[track_caller]
fn require_one_curve(result: Curve) {
    assert!(!result.0.is_null(), "the operands are on different curves");
}

/// An integer modulo a curve's order, with `+`, `-` and `*`.
///
/// An operator panics if its operands are on different curves.
#[derive(Clone)]
pub struct Scalar(sys::ncv_ec_scalar);

secret!(Scalar: 0);

impl Scalar {
    fn computed(call: impl FnOnce(&mut sys::ncv_ec_scalar)) -> Self {
        let mut r = Self(sys::ncv_ec_scalar::ZERO);
        call(&mut r.0);
        require_one_curve(r.curve());
        r
    }

    /// Reduces a big-endian integer of any length.
    pub fn reduce(curve: Curve, bytes: &[u8]) -> Self {
        // SAFETY: any length is allowed.
        Self::computed(|r| unsafe {
            sys::ncv_ec_scalar_reduce(r, curve.0, bytes.as_ptr(), bytes.len()).infallible()
        })
    }

    /// Draws a scalar other than zero.
    pub fn random<R: TryCryptoRng + ?Sized>(curve: Curve, rng: &mut R) -> Result<Self, Error> {
        Ok(Self::from(&SecretKey::generate(curve, rng)?))
    }

    /// The value, at the order's length.
    pub fn to_bytes(&self) -> Bytes {
        // SAFETY: `len` is the capacity of `out`.
        Bytes::of(|out, len| unsafe { sys::ncv_ec_scalar_encode(out, len, &self.0) })
    }

    /// The scalar's curve.
    pub fn curve(&self) -> Curve {
        // SAFETY: references only.
        Curve(unsafe { sys::ncv_ec_scalar_curve(&self.0) })
    }

    /// `1 / self`, or `None` for zero.
    pub fn invert(&self) -> Option<Self> {
        // SAFETY: references only.
        let inverse = Self::computed(|r| unsafe { sys::ncv_ec_scalar_invert(r, &self.0) });
        (inverse != Self::reduce(self.curve(), &[0])).then_some(inverse)
    }

    fn sum(&self, other: &Self) -> Self {
        // SAFETY: references only.
        Self::computed(|r| unsafe { sys::ncv_ec_scalar_add(r, &self.0, &other.0) })
    }

    fn negated(&self) -> Self {
        // SAFETY: references only.
        Self::computed(|r| unsafe { sys::ncv_ec_scalar_negate(r, &self.0) })
    }
}

additive!(Scalar);
operator!(Mul::mul(a: Scalar, b: Scalar) -> Scalar {
    // SAFETY: references only.
    Scalar::computed(|r| unsafe { sys::ncv_ec_scalar_mul(r, &a.0, &b.0) })
});

impl PartialEq for Scalar {
    fn eq(&self, other: &Self) -> bool {
        self.curve() == other.curve() && self.to_bytes() == other.to_bytes()
    }
}

impl Eq for Scalar {}

impl From<&SecretKey> for Scalar {
    fn from(key: &SecretKey) -> Self {
        Self::reduce(key.curve(), &key.to_bytes())
    }
}

/// Zero is [`Error::SecretKey`].
impl TryFrom<&Scalar> for SecretKey {
    type Error = Error;
    fn try_from(k: &Scalar) -> Result<Self, Error> {
        Self::from_bytes(k.curve(), &k.to_bytes())
    }
}

/// A point of the subgroup of prime order, with `+`, `-` and `*` by a [`Scalar`].
///
/// An operator panics if its operands are on different curves.
#[derive(Clone)]
pub struct Point(sys::ncv_ec_point);

secret!(Point: 0);

impl Point {
    fn computed(call: impl FnOnce(&mut sys::ncv_ec_point)) -> Self {
        let mut r = Self(sys::ncv_ec_point::ZERO);
        call(&mut r.0);
        require_one_curve(r.curve());
        r
    }

    /// The neutral point.
    pub fn identity(curve: Curve) -> Self {
        // SAFETY: the curve is one of the library's.
        Self::computed(|r| unsafe { sys::ncv_ec_point_identity(r, curve.0) })
    }

    /// The standard generator G.
    pub fn generator(curve: Curve) -> Self {
        // SAFETY: the curve is one of the library's.
        Self::computed(|r| unsafe { sys::ncv_ec_point_generator(r, curve.0) })
    }

    /// `k G`, from precomputed tables.
    pub fn mul_base(k: &Scalar) -> Self {
        // SAFETY: references only.
        Self::computed(|r| unsafe { sys::ncv_ec_mul_base(r, &k.0) })
    }

    /// `k G + l p`, in a time that reveals the arguments. It panics as the operators do.
    pub fn mul_double_vartime(k: &Scalar, l: &Scalar, p: &Self) -> Self {
        // SAFETY: references only.
        Self::computed(|r| unsafe { sys::ncv_ec_mul_double_vartime(r, &k.0, &l.0, &p.0) })
    }

    /// Reads what [`PublicKey::from_bytes`] reads.
    pub fn from_bytes(curve: Curve, bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self::from(&PublicKey::from_bytes(curve, bytes)?))
    }

    /// `04 || x || y`. The identity is [`Error::PublicKey`].
    pub fn to_bytes(&self) -> Result<Bytes, Error> {
        // SAFETY: `len` is the capacity of `out`.
        Bytes::fill(|out, len| unsafe { sys::ncv_ec_point_encode(out, len, &self.0, UNCOMPRESSED) })
    }

    /// `02 || x` or `03 || x`. The identity is [`Error::PublicKey`].
    pub fn to_compressed_bytes(&self) -> Result<Bytes, Error> {
        // SAFETY: `len` is the capacity of `out`.
        Bytes::fill(|out, len| unsafe { sys::ncv_ec_point_encode(out, len, &self.0, COMPRESSED) })
    }

    /// The point's curve.
    pub fn curve(&self) -> Curve {
        // SAFETY: references only.
        Curve(unsafe { sys::ncv_ec_point_curve(&self.0) })
    }

    /// Whether this is the neutral point.
    pub fn is_identity(&self) -> bool {
        // SAFETY: references only.
        unsafe { sys::ncv_ec_point_is_identity(&self.0) != 0 }
    }

    fn sum(&self, other: &Self) -> Self {
        // SAFETY: references only.
        Self::computed(|r| unsafe { sys::ncv_ec_point_add(r, &self.0, &other.0) })
    }

    fn negated(&self) -> Self {
        // SAFETY: references only.
        Self::computed(|r| unsafe { sys::ncv_ec_point_negate(r, &self.0) })
    }
}

additive!(Point);
operator!(Mul::mul(p: Point, k: Scalar) -> Point {
    // SAFETY: references only.
    Point::computed(|r| unsafe { sys::ncv_ec_mul(r, &k.0, &p.0) })
});

impl PartialEq for Point {
    fn eq(&self, other: &Self) -> bool {
        // SAFETY: references only.
        unsafe { sys::ncv_ec_point_equal(&self.0, &other.0) != 0 }
    }
}

impl Eq for Point {}

impl From<&PublicKey> for Point {
    fn from(key: &PublicKey) -> Self {
        // SAFETY: references only.
        Self::computed(|r| unsafe { sys::ncv_ec_point_from_public(r, &key.0) })
    }
}

/// The identity is [`Error::PublicKey`].
impl TryFrom<&Point> for PublicKey {
    type Error = Error;
    fn try_from(p: &Point) -> Result<Self, Error> {
        let mut key = sys::ncv_ec_public::ZERO;
        // SAFETY: references only.
        unsafe { sys::ncv_ec_public_from_point(&mut key, &p.0) }.check()?;
        Ok(Self(key))
    }
}
