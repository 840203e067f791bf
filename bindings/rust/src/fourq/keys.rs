use rand_core::TryCryptoRng;

use super::Scalar;
use crate::batch::{self, Outcomes};
use crate::{Error, SharedSecret, sys};

/// A private key for agreement: any 32 bytes.
#[derive(Clone)]
pub struct SecretKey([u8; 32]);

secret!(SecretKey: 0);

impl SecretKey {
    /// Draws a key.
    pub fn generate<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, Error> {
        Ok(Self(*Scalar::random(rng)?.as_bytes()))
    }

    /// Copies a key. A multiple of the group's order agrees with no one.
    pub fn from_bytes(bytes: &[u8; 32]) -> Self {
        Self(*bytes)
    }

    /// The bytes as they were given or drawn.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }

    fn public<const LEN: usize>(&self) -> [u8; LEN] {
        let mut public = [0; LEN];
        // SAFETY: `LEN` is the array's length.
        unsafe { sys::ncv_fourq_dh_public(public.as_mut_ptr(), LEN, self.0.as_ptr()) }.infallible();
        public
    }

    /// Computes the public key in 32 bytes.
    pub fn public_key(&self) -> PublicKey {
        PublicKey::Compressed(self.public())
    }

    /// Computes the public key in 64 bytes, which saves the peer a square root.
    pub fn public_key_uncompressed(&self) -> PublicKey {
        PublicKey::Uncompressed(self.public())
    }

    /// Computes the shared secret. A peer off the curve or of small order is [`Error::PublicKey`].
    pub fn diffie_hellman(&self, peer: &PublicKey) -> Result<SharedSecret, Error> {
        let (mut shared, peer) = (SharedSecret([0; 32]), peer.as_bytes());
        // SAFETY: the length is the slice's.
        unsafe {
            sys::ncv_fourq_dh(shared.0.as_mut_ptr(), self.0.as_ptr(), peer.as_ptr(), peer.len())
        }
        .check()?;
        Ok(shared)
    }

    /// Agrees a secret with each of many public keys, of `LEN` = 32 or 64 bytes.
    ///
    /// A bad key fails alone: its output is zeroed, the others are computed, and the result is
    /// [`Error::PublicKey`]. Slices of different lengths are [`Error::Length`].
    pub fn diffie_hellman_batch<const LEN: usize>(
        &self,
        shared: &mut [[u8; 32]],
        peers: &[[u8; LEN]],
    ) -> Result<(), Error> {
        self.batch(shared, None, peers)
    }

    /// The same, and says in `each` what came of each key.
    pub fn diffie_hellman_batch_each<const LEN: usize>(
        &self,
        shared: &mut [[u8; 32]],
        each: &mut [Result<(), Error>],
        peers: &[[u8; LEN]],
    ) -> Result<(), Error> {
        self.batch(shared, Some(each), peers)
    }

    fn batch<const LEN: usize>(
        &self,
        shared: &mut [[u8; 32]],
        each: Outcomes<'_>,
        peers: &[[u8; LEN]],
    ) -> Result<(), Error> {
        if shared.len() != peers.len() || (LEN != 32 && LEN != 64) {
            return Err(Error::Length);
        }
        batch::run(peers.len(), each, |each, start, count| {
            let (out, peers) =
                (shared[start..].as_mut_ptr().cast(), peers[start..].as_ptr().cast());
            // SAFETY: both slices have `count` more items.
            unsafe { sys::ncv_fourq_dh_batch(out, each, self.0.as_ptr(), peers, LEN, count) }
        })
    }
}

/// An encoded public key for agreement, which checks it. The two forms of one key are unequal.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum PublicKey {
    /// y, and the sign of x.
    Compressed([u8; 32]),
    /// x, then y.
    Uncompressed([u8; 64]),
}

impl PublicKey {
    /// Copies 32 or 64 bytes. Another length is [`Error::PublicKey`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let compressed = bytes.try_into().map(Self::Compressed);
        compressed
            .or_else(|_| bytes.try_into().map(Self::Uncompressed))
            .map_err(|_| Error::PublicKey)
    }

    /// The 32 or 64 bytes.
    pub fn as_bytes(&self) -> &[u8] {
        match self {
            Self::Compressed(bytes) => bytes,
            Self::Uncompressed(bytes) => bytes,
        }
    }
}
