use core::fmt;

use crate::gf2m::Field;
use crate::{Bytes, sys};

/// A binary curve. Naming one by its function links only that one.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
pub struct Curve(pub(crate) *const sys::ncv_curve);

// SAFETY: the pointer is to a constant of the library.
unsafe impl Send for Curve {}
// SAFETY: likewise.
unsafe impl Sync for Curve {}

macro_rules! curves {
    ($($name:ident $function:ident $doc:literal)+) => {$(
        #[doc = $doc]
        pub fn $name() -> Self {
            // SAFETY: it takes nothing, and the crate builds every curve.
            Self(unsafe { sys::$function() })
        }
    )+};
}

impl Curve {
    curves! {
        k163 ncv_curve_k163 "K-163, or sect163k1."
        b163 ncv_curve_b163 "B-163, or sect163r2."
        k233 ncv_curve_k233 "K-233, or sect233k1."
        b233 ncv_curve_b233 "B-233, or sect233r1."
        b251 ncv_curve_b251 "RELIC's EBACS_B251, which is not a NIST curve."
        k283 ncv_curve_k283 "K-283, or sect283k1."
        b283 ncv_curve_b283 "B-283, or sect283r1."
        k409 ncv_curve_k409 "K-409, or sect409k1."
        b409 ncv_curve_b409 "B-409, or sect409r1."
        k571 ncv_curve_k571 "K-571, or sect571k1."
        b571 ncv_curve_b571 "B-571, or sect571r1."
    }

    fn unless_null(curve: *const sys::ncv_curve) -> Option<Self> {
        (!curve.is_null()).then_some(Self(curve))
    }

    /// The curve with this NIST, SEC or ANSI name, in any case.
    pub fn by_name(name: &str) -> Option<Self> {
        if name.contains('\0') {
            return None;
        }
        let name = Bytes::joined(&[name.as_bytes(), b"\0"]).ok()?;
        // SAFETY: the name ends in NUL.
        Self::unless_null(unsafe { sys::ncv_curve_by_name(name.as_ptr().cast()) })
    }

    /// Every curve, smallest first.
    pub fn all() -> impl Iterator<Item = Self> {
        // SAFETY: any index is allowed.
        (0..).map_while(|index| Self::unless_null(unsafe { sys::ncv_curve_at(index) }))
    }

    /// A name such as "K-283".
    pub fn name(self) -> &'static str {
        // SAFETY: the result is a constant string.
        unsafe { sys::text(sys::ncv_curve_name(self.0)) }.unwrap_or_default()
    }

    /// The field of the coordinates.
    pub fn field(self) -> Field {
        // SAFETY: the curve is one of the library's.
        Field(unsafe { sys::ncv_curve_field(self.0) })
    }

    /// The bytes in a coordinate or a shared secret.
    pub fn field_size(self) -> usize {
        // SAFETY: the curve is one of the library's.
        unsafe { sys::ncv_curve_field_size(self.0) }
    }

    /// The prime order of the generator, at the width of a scalar.
    pub fn order(self) -> Bytes {
        // SAFETY: the curve is one of the library's.
        Bytes::of(|out, len| unsafe { sys::ncv_curve_order(out, len, self.0) })
    }

    /// The curve has this many times [`order`](Self::order) points.
    pub fn cofactor(self) -> u32 {
        // SAFETY: the curve is one of the library's.
        unsafe { sys::ncv_curve_cofactor(self.0) }
    }
}

impl fmt::Debug for Curve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
