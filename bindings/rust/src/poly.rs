//! Carry-less products: polynomials over GF(2), in a time that depends only on their lengths.
//!
//! Bit j of word i is the coefficient of z^(64 i + j).
//!
//! ```
//! assert_eq!(neoncurve::poly::mul(&[1 << 63], &[0b11, 1]), [1 << 63, 1 << 63 | 1, 0]);
//! ```

use crate::{Error, sys};

/// The bytes of scratch that [`mul_into`] needs for operands of so many words, or `None` if it
/// refuses them.
pub fn scratch_size(a_words: usize, b_words: usize) -> Option<usize> {
    // SAFETY: any numbers are allowed.
    Some(unsafe { sys::ncv_poly_mul_scratch_size(a_words, b_words) }).filter(|&n| n != usize::MAX)
}

/// Fills `product`, and leaves no data in `scratch`.
///
/// A product of other than `a.len() + b.len()` words is [`Error::Length`], and a short scratch is
/// [`Error::Buffer`].
pub fn mul_into(
    product: &mut [u64],
    a: &[u64],
    b: &[u64],
    scratch: &mut [u8],
) -> Result<(), Error> {
    if product.len() != a.len() + b.len() {
        return Err(Error::Length);
    }
    let (out, room, room_len) = (product.as_mut_ptr(), scratch.as_mut_ptr().cast(), scratch.len());
    // SAFETY: the product's length has been checked.
    unsafe { sys::ncv_poly_mul(out, a.as_ptr(), a.len(), b.as_ptr(), b.len(), room, room_len) }
        .check()
}

/// The `a.len() + b.len()` words of the product. Like any `Vec`, it panics past the address space.
#[cfg(feature = "alloc")]
pub fn mul(a: &[u64], b: &[u64]) -> alloc::vec::Vec<u64> {
    let mut scratch = alloc::vec![0; scratch_size(a.len(), b.len()).expect("capacity overflow")];
    let mut product = alloc::vec![0; a.len() + b.len()];
    mul_into(&mut product, a, b, &mut scratch).expect("the lengths are right by construction");
    product
}
