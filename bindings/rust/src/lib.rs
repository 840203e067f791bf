#![doc = include_str!("../../../docs/rust.md")]
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

// Safety, for every call into C in this crate: each pointer comes from a reference that outlives
// the call, each length is that of its slice, and no output overlaps an input unless it is that
// input. The library keeps no pointer to an argument, has no state but its cached processor
// features, and refuses a zeroed struct. The comments at the calls add only what is particular.

#[macro_use]
mod macros;

mod bytes;
mod error;
mod random;
mod sys;

pub mod ec;
pub mod ecdsa;
pub mod ecsdsa;
pub mod fourq;
pub mod gcm;
pub mod kdf;
#[cfg(feature = "alloc")]
pub mod keyfile;
pub mod schnorrq;
pub mod x25519;

pub use bytes::{Bytes, SharedSecret};
pub use error::Error;
pub use random::SystemRng;
pub use {aead, rand_core, signature, zeroize};

/// The hash of a signature scheme or a key derivation.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Hash {
    /// Collisions are known: only for protocols that demand it.
    Sha1 = 1,
    /// SHA-224.
    Sha224 = 2,
    /// SHA-256.
    Sha256 = 3,
    /// SHA-384.
    Sha384 = 4,
    /// SHA-512.
    Sha512 = 5,
}

/// The fastest back end that this build has for this processor: "portable", "neon", "pmull" or
/// "avx2".
pub fn backend() -> &'static str {
    (0..)
        // SAFETY: the result is NULL or a constant string.
        .map_while(|index| unsafe { sys::text(sys::ncv_backend_at(index)) })
        .last()
        .unwrap_or("portable")
}
