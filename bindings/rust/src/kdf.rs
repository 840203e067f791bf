//! Keys from a shared secret.
//!
//! ```
//! # let shared = [1; 32];
//! let mut key = [0; 32];
//! neoncurve::kdf::hkdf(&mut key, neoncurve::Hash::Sha256, &shared, b"salt", b"file key")?;
//! # Ok::<(), neoncurve::Error>(())
//! ```

use crate::{Error, Hash, sys};

/// Fills `out` by HKDF (RFC 5869). More than 255 digests is [`Error::Length`].
pub fn hkdf(
    out: &mut [u8],
    hash: Hash,
    secret: &[u8],
    salt: &[u8],
    info: &[u8],
) -> Result<(), Error> {
    // SAFETY: each length is its slice's.
    unsafe {
        sys::ncv_hkdf(
            out.as_mut_ptr(),
            out.len(),
            hash as _,
            secret.as_ptr(),
            secret.len(),
            salt.as_ptr(),
            salt.len(),
            info.as_ptr(),
            info.len(),
        )
    }
    .check()
}

/// Fills `out` by the KDF of ANSI X9.63 (SEC 1, section 3.6.1).
pub fn x963(out: &mut [u8], hash: Hash, secret: &[u8], info: &[u8]) -> Result<(), Error> {
    // SAFETY: each length is its slice's.
    unsafe {
        sys::ncv_x963_kdf(
            out.as_mut_ptr(),
            out.len(),
            hash as _,
            secret.as_ptr(),
            secret.len(),
            info.as_ptr(),
            info.len(),
        )
    }
    .check()
}
