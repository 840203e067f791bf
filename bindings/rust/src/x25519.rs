//! X25519 key agreement (RFC 7748).
//!
//! ```
//! use neoncurve::{SystemRng, x25519::SecretKey};
//!
//! let (alice, bob) = (SecretKey::generate(&mut SystemRng)?, SecretKey::generate(&mut SystemRng)?);
//! let shared = alice.diffie_hellman(&bob.public_key())?;
//! assert_eq!(shared.as_bytes(), bob.diffie_hellman(&alice.public_key())?.as_bytes());
//! # Ok::<(), neoncurve::Error>(())
//! ```

use rand_core::TryCryptoRng;

pub use crate::SharedSecret;
use crate::{Error, sys};

/// A private key: any 32 bytes, which each use clamps.
#[derive(Clone)]
pub struct SecretKey([u8; 32]);

secret!(SecretKey: 0);

impl SecretKey {
    /// Draws a key.
    pub fn generate<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, Error> {
        let mut key = Self([0; 32]);
        rng.try_fill_bytes(&mut key.0).map_err(|_| Error::Random)?;
        Ok(key)
    }

    /// Copies a key.
    pub fn from_bytes(bytes: &[u8; 32]) -> Self {
        Self(*bytes)
    }

    /// The bytes as they were given or drawn.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }

    /// Computes the public key.
    pub fn public_key(&self) -> PublicKey {
        let mut public = [0; 32];
        // SAFETY: each array has 32 bytes.
        unsafe { sys::ncv_x25519_public(public.as_mut_ptr(), self.0.as_ptr()) }.infallible();
        PublicKey(public)
    }

    /// Computes the shared secret. A peer of small order is [`Error::PublicKey`].
    pub fn diffie_hellman(&self, peer: &PublicKey) -> Result<SharedSecret, Error> {
        let mut shared = SharedSecret([0; 32]);
        // SAFETY: each array has 32 bytes.
        unsafe { sys::ncv_x25519(shared.0.as_mut_ptr(), self.0.as_ptr(), peer.0.as_ptr()) }
            .check()?;
        Ok(shared)
    }
}

/// A public key: any 32 bytes.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct PublicKey([u8; 32]);

impl PublicKey {
    /// Copies a key.
    pub fn from_bytes(bytes: &[u8; 32]) -> Self {
        Self(*bytes)
    }

    /// The little-endian u coordinate.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }
}
