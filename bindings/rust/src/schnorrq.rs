//! SchnorrQ signatures on FourQ.
//!
//! ```
//! use neoncurve::schnorrq::{SigningKey, Variant};
//! use neoncurve::signature::{Keypair, Signer, Verifier};
//!
//! let key = SigningKey::generate(Variant::Sha512, &mut neoncurve::SystemRng)?;
//! key.verifying_key().verify(b"message", &key.sign(b"message"))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use core::fmt;

use rand_core::TryCryptoRng;
use signature::{Keypair, SignatureEncoding, Signer, Verifier};
use zeroize::Zeroizing;

use crate::{Error, sys};

/// The scheme's hash. One secret gives unrelated public keys under the two.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Variant {
    /// As in FourQlib.
    Sha512 = 5,
    /// KangarooTwelve, as in Qubic, which signs the [`kt128`] digest of its data.
    Kt128 = 6,
}

/// The 32-byte KangarooTwelve digest (RFC 9861).
pub fn kt128(data: &[u8]) -> [u8; 32] {
    let (mut digest, hash) = ([0; 32], Variant::Kt128 as _);
    // SAFETY: the capacity is the array's length.
    unsafe { sys::ncv_hash_digest(digest.as_mut_ptr(), &mut 32, hash, data.as_ptr(), data.len()) }
        .infallible();
    digest
}

/// A signature.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct Signature([u8; 64]);

impl From<[u8; 64]> for Signature {
    fn from(bytes: [u8; 64]) -> Self {
        Self(bytes)
    }
}

impl From<Signature> for [u8; 64] {
    fn from(signature: Signature) -> Self {
        signature.0
    }
}

impl TryFrom<&[u8]> for Signature {
    type Error = Error;
    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        bytes.try_into().map(Self).map_err(|_| Error::Length)
    }
}

impl SignatureEncoding for Signature {
    type Repr = [u8; 64];
}

/// A private key, which signs deterministically.
#[derive(Clone)]
pub struct SigningKey {
    secret: [u8; 32],
    expanded: sys::SchnorrqSecret,
}

secret!(SigningKey: secret, expanded);

impl SigningKey {
    /// Draws a key.
    pub fn generate<R: TryCryptoRng + ?Sized>(
        variant: Variant,
        rng: &mut R,
    ) -> Result<Self, Error> {
        let mut secret = Zeroizing::new([0; 32]);
        rng.try_fill_bytes(&mut *secret).map_err(|_| Error::Random)?;
        Ok(Self::from_bytes(variant, &secret))
    }

    /// Expands a secret, which is any 32 bytes.
    pub fn from_bytes(variant: Variant, secret: &[u8; 32]) -> Self {
        let mut key = Self { secret: *secret, expanded: sys::SchnorrqSecret::ZERO };
        // SAFETY: references only.
        unsafe { sys::ncv_schnorrq_secret_import(&mut key.expanded, variant as _, secret) }
            .infallible();
        key
    }

    /// The secret as it was given or drawn.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.secret
    }
}

impl Keypair for SigningKey {
    type VerifyingKey = VerifyingKey;
    fn verifying_key(&self) -> VerifyingKey {
        let mut key = sys::SchnorrqPublic::ZERO;
        // SAFETY: references only.
        unsafe { sys::ncv_schnorrq_public_from_secret(&mut key, &self.expanded) }.infallible();
        VerifyingKey(key)
    }
}

impl Signer<Signature> for SigningKey {
    fn try_sign(&self, msg: &[u8]) -> signature::Result<Signature> {
        let mut sig = [0; 64];
        // SAFETY: `msg` is borrowed, so it cannot change between readings.
        unsafe { sys::ncv_schnorrq_sign(&mut sig, &self.expanded, msg.as_ptr(), msg.len()) }
            .check()?;
        Ok(Signature(sig))
    }
}

/// A public key whose order has been checked.
#[derive(Clone, Copy)]
pub struct VerifyingKey(sys::SchnorrqPublic);

impl VerifyingKey {
    /// Decodes and validates a key.
    pub fn from_bytes(variant: Variant, bytes: &[u8; 32]) -> Result<Self, Error> {
        let mut key = sys::SchnorrqPublic::ZERO;
        // SAFETY: references only.
        unsafe { sys::ncv_schnorrq_public_import(&mut key, variant as _, bytes) }.check()?;
        Ok(Self(key))
    }

    /// The key's encoding.
    pub fn to_bytes(&self) -> [u8; 32] {
        let mut bytes = [0; 32];
        // SAFETY: references only.
        unsafe { sys::ncv_schnorrq_public_export(&mut bytes, &self.0) }.infallible();
        bytes
    }
}

impl Verifier<Signature> for VerifyingKey {
    fn verify(&self, msg: &[u8], signature: &Signature) -> signature::Result<()> {
        // SAFETY: the length is the slice's.
        let status =
            unsafe { sys::ncv_schnorrq_verify(&self.0, msg.as_ptr(), msg.len(), &signature.0) };
        Ok(status.check()?)
    }
}

impl fmt::Debug for VerifyingKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "VerifyingKey({:02x?})", self.to_bytes())
    }
}
