#![doc = include_str!("../../../docs/rust.md")]
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

// Safety, for every call into C in this crate: each pointer comes from a reference that outlives
// the call, each length is that of its slice, and no output overlaps an input unless it is that
// input. The library keeps no pointer to an argument but a precomputed table, has no state but its
// cached processor features, and refuses a zeroed struct. The comments at the calls add only what
// is particular.

#[macro_use]
mod macros;

mod batch;
mod bytes;
mod error;
#[cfg(feature = "alloc")]
mod precomputed;
mod random;
mod sys;
mod wire;

pub mod ec;
pub mod ecdsa;
pub mod ecsdsa;
pub mod fourq;
pub mod gcm;
pub mod gf2m;
pub mod hash;
pub mod kdf;
#[cfg(feature = "alloc")]
pub mod keyfile;
pub mod poly;
pub mod qubic;
pub mod schnorrq;
pub mod x25519;

pub use bytes::{Bytes, SharedSecret};
pub use error::Error;
#[cfg(feature = "alloc")]
pub use precomputed::Precomputed;
pub use random::SystemRng;
pub use {aead, digest, rand_core, signature, zeroize};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/qubic.md")]
struct QubicPage;

/// The hash of a signature scheme or a key derivation.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Hash {
    /// Collisions are known: only for protocols that demand it.
    Sha1 = sys::NCV_SHA1 as isize,
    /// SHA-224.
    Sha224 = sys::NCV_SHA224 as isize,
    /// SHA-256.
    Sha256 = sys::NCV_SHA256 as isize,
    /// SHA-384.
    Sha384 = sys::NCV_SHA384 as isize,
    /// SHA-512.
    Sha512 = sys::NCV_SHA512 as isize,
    /// Zigbee's AES-MMO, for digests, HMAC and [`kdf::x963`] only.
    AesMmo = sys::NCV_AES_MMO as isize,
}

/// The fastest back end that this build has for this processor, such as "neon" or "avx2".
pub fn backend() -> &'static str {
    (0..)
        // SAFETY: the result is NULL or a constant string.
        .map_while(|index| unsafe { sys::text(sys::ncv_backend_at(index)) })
        .last()
        .unwrap_or("portable")
}
