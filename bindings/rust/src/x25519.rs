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
use crate::batch::{self, Outcomes};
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

    /// Agrees a secret with each of many public keys, faster than one by one.
    ///
    /// A key of small order fails alone: its output is zeroed, the others are computed, and the
    /// result is [`Error::PublicKey`]. Slices of different lengths are [`Error::Length`].
    ///
    /// ```
    /// use neoncurve::x25519::SecretKey;
    ///
    /// let [key, a, b] = [1, 2, 3].map(|byte| SecretKey::from_bytes(&[byte; 32]));
    /// let peers = [&a, &b].map(|peer| *peer.public_key().as_bytes());
    /// let mut shared = [[0; 32]; 2];
    /// key.diffie_hellman_batch(&mut shared, &peers)?;
    /// assert_eq!(&shared[1], b.diffie_hellman(&key.public_key())?.as_bytes());
    /// # Ok::<(), neoncurve::Error>(())
    /// ```
    pub fn diffie_hellman_batch(
        &self,
        shared: &mut [[u8; 32]],
        peers: &[[u8; 32]],
    ) -> Result<(), Error> {
        self.batch(shared, None, peers)
    }

    /// The same, and says in `each` what came of each key.
    pub fn diffie_hellman_batch_each(
        &self,
        shared: &mut [[u8; 32]],
        each: &mut [Result<(), Error>],
        peers: &[[u8; 32]],
    ) -> Result<(), Error> {
        self.batch(shared, Some(each), peers)
    }

    fn batch(
        &self,
        shared: &mut [[u8; 32]],
        each: Outcomes<'_>,
        peers: &[[u8; 32]],
    ) -> Result<(), Error> {
        if shared.len() != peers.len() {
            return Err(Error::Length);
        }
        batch::run(peers.len(), each, |each, start, count| {
            let (out, peers) =
                (shared[start..].as_mut_ptr().cast(), peers[start..].as_ptr().cast());
            // SAFETY: both slices have `count` more items.
            unsafe { sys::ncv_x25519_batch(out, each, self.0.as_ptr(), peers, count) }
        })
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
