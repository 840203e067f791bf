//! The binary fields GF(2^m), in constant time.
//!
//! An element is encoded as the big-endian integer whose bit i is the coefficient of z^i.
//!
//! ```
//! let field = neoncurve::gf2m::Field::by_degree(163).ok_or("no such field")?;
//! let (a, b) = (field.reduce(&[0b11]), field.reduce(&[0b101]));
//! assert_eq!(&a * &a, b);
//! assert_eq!(&b * a.invert().ok_or("zero")?, b.sqrt());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use core::fmt;

use crate::{Bytes, Error, sys};

/// The field of a binary curve, or for m = 128 that of z^128 + z^7 + z^2 + z + 1.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
pub struct Field(pub(crate) *const sys::ncv_gf2m);

// SAFETY: the pointer is to a constant of the library.
unsafe impl Send for Field {}
// SAFETY: likewise.
unsafe impl Sync for Field {}

impl Field {
    /// The field with 2^m elements, if the library has it.
    pub fn by_degree(m: u32) -> Option<Self> {
        // SAFETY: any number is allowed.
        let field = unsafe { sys::ncv_gf2m_by_degree(m) };
        (!field.is_null()).then_some(Self(field))
    }

    /// The m of GF(2^m).
    pub fn degree(self) -> u32 {
        // SAFETY: the field is one of the library's.
        unsafe { sys::ncv_gf2m_degree(self.0) }
    }

    fn computed(self, call: impl FnOnce(&mut sys::ncv_gf2m_elem)) -> Element {
        let mut r = Element { field: self, value: sys::ncv_gf2m_elem::ZERO };
        call(&mut r.value);
        r
    }

    /// Reduces a polynomial of any length.
    pub fn reduce(self, bytes: &[u8]) -> Element {
        // SAFETY: the length is the slice's.
        self.computed(|r| unsafe {
            sys::ncv_gf2m_reduce(self.0, r, bytes.as_ptr(), bytes.len()).infallible()
        })
    }

    /// Reads exactly what [`Element::to_bytes`] writes.
    pub fn decode(self, bytes: &[u8]) -> Result<Element, Error> {
        let mut r = self.computed(|_| ());
        // SAFETY: the library checks the length.
        unsafe { sys::ncv_gf2m_decode(self.0, &mut r.value, bytes.as_ptr(), bytes.len()) }
            .check()?;
        Ok(r)
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GF(2^{})", self.degree())
    }
}

/// An element of a [`Field`], with `+`, `-` and `*`.
///
/// An operator panics if its operands are in different fields.
#[derive(Clone)]
pub struct Element {
    field: Field,
    value: sys::ncv_gf2m_elem,
}

secret!(Element: value);

type Value = sys::ncv_gf2m_elem;
type Unary = unsafe extern "C" fn(*const sys::ncv_gf2m, *mut Value, *const Value);
type Binary = unsafe extern "C" fn(*const sys::ncv_gf2m, *mut Value, *const Value, *const Value);

impl Element {
    fn map(&self, call: Unary) -> Self {
        // SAFETY: the field is one of the library's.
        self.field.computed(|r| unsafe { call(self.field.0, r, &self.value) })
    }

    #[track_caller]
    fn combine(&self, other: &Self, call: Binary) -> Self {
        assert!(self.field == other.field, "the operands are in different fields");
        // SAFETY: the field is one of the library's.
        self.field.computed(|r| unsafe { call(self.field.0, r, &self.value, &other.value) })
    }

    /// The element's field.
    pub fn field(&self) -> Field {
        self.field
    }

    /// The value, at the field's length.
    pub fn to_bytes(&self) -> Bytes {
        // SAFETY: `len` is the capacity of `out`.
        Bytes::of(|out, len| unsafe { sys::ncv_gf2m_encode(self.field.0, out, len, &self.value) })
    }

    /// `self * self`, faster.
    pub fn square(&self) -> Self {
        self.map(sys::ncv_gf2m_sqr)
    }

    /// The only square root.
    pub fn sqrt(&self) -> Self {
        self.map(sys::ncv_gf2m_sqrt)
    }

    /// `1 / self`, or `None` for zero.
    pub fn invert(&self) -> Option<Self> {
        let inverse = self.map(sys::ncv_gf2m_invert);
        (inverse != self.field.reduce(&[])).then_some(inverse)
    }

    /// Whether the trace is 1.
    pub fn trace(&self) -> bool {
        // SAFETY: the field is one of the library's.
        unsafe { sys::ncv_gf2m_trace(self.field.0, &self.value) == 1 }
    }

    /// An r with r^2 + r = self + trace, or `None` in a field of even degree.
    pub fn half_trace(&self) -> Option<Self> {
        (self.field.degree() % 2 == 1).then(|| self.map(sys::ncv_gf2m_half_trace))
    }

    fn sum(&self, other: &Self) -> Self {
        self.combine(other, sys::ncv_gf2m_add)
    }

    fn negated(&self) -> Self {
        self.clone()
    }
}

additive!(Element);
operator!(Mul::mul(a: Element, b: Element) -> Element { a.combine(b, sys::ncv_gf2m_mul) });

impl PartialEq for Element {
    fn eq(&self, other: &Self) -> bool {
        // SAFETY: an element of another field is invalid in this one, and equals nothing.
        unsafe { sys::ncv_gf2m_equal(self.field.0, &self.value, &other.value) != 0 }
    }
}

impl Eq for Element {}
