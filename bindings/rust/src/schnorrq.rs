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

use digest::Digest;
use rand_core::TryCryptoRng;
use signature::{Keypair, RandomizedSigner, SignatureEncoding, Signer, Verifier};
use zeroize::Zeroizing;

use crate::hash::Kt128;
use crate::{Error, random, sys};

/// The scheme's hash. One secret gives unrelated public keys under the two.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Variant {
    /// As in FourQlib.
    Sha512 = sys::NCV_SHA512 as isize,
    /// KangarooTwelve, as in Qubic, which signs a digest of its data: see
    /// [`qubic`](crate::qubic).
    Kt128 = sys::NCV_KT128 as isize,
}

impl Variant {
    /// The curve's name in key files.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Sha512 => "SchnorrQ",
            Self::Kt128 => "SchnorrQ-K12",
        }
    }

    pub(crate) fn by_name(name: &str) -> Result<Self, Error> {
        let mut all = [Self::Sha512, Self::Kt128].into_iter();
        all.find(|variant| variant.name().eq_ignore_ascii_case(name)).ok_or(Error::CurveMismatch)
    }
}

/// The 32-byte KangarooTwelve digest (RFC 9861).
pub fn kt128(data: &[u8]) -> [u8; 32] {
    Kt128::digest(data).into()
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

/// A private key, which signs the bytes that it is given. `Signer` is deterministic, and
/// `RandomizedSigner` also mixes random bytes into the nonce.
#[derive(Clone)]
pub struct SigningKey {
    secret: [u8; 32],
    expanded: sys::ncv_schnorrq_secret,
    variant: Variant,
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

    /// Expands a secret, which is any 32 bytes. For Qubic that is the subseed: what its tools call
    /// the "private key" gives another identity.
    pub fn from_bytes(variant: Variant, secret: &[u8; 32]) -> Self {
        let mut key = Self { secret: *secret, expanded: sys::ncv_schnorrq_secret::ZERO, variant };
        // SAFETY: references only.
        unsafe {
            sys::ncv_schnorrq_secret_import(&mut key.expanded, variant as _, secret.as_ptr())
        }
        .infallible();
        key
    }

    /// The key's hash.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The secret as it was given or drawn.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.secret
    }
}

impl Keypair for SigningKey {
    type VerifyingKey = VerifyingKey;
    fn verifying_key(&self) -> VerifyingKey {
        let mut key = sys::ncv_schnorrq_public::ZERO;
        // SAFETY: references only.
        unsafe { sys::ncv_schnorrq_public_from_secret(&mut key, &self.expanded) }.infallible();
        VerifyingKey { key, variant: self.variant }
    }
}

impl Signer<Signature> for SigningKey {
    fn try_sign(&self, msg: &[u8]) -> signature::Result<Signature> {
        let mut sig = [0; 64];
        // SAFETY: the length is the slice's.
        unsafe {
            sys::ncv_schnorrq_sign(sig.as_mut_ptr(), &self.expanded, msg.as_ptr(), msg.len())
        }
        .check()?;
        Ok(Signature(sig))
    }
}

impl RandomizedSigner<Signature> for SigningKey {
    fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        msg: &[u8],
    ) -> signature::Result<Signature> {
        let (mut sig, key) = ([0; 64], &self.expanded);
        // SAFETY: the length is the slice's.
        random::lend(rng, |rng| unsafe {
            sys::ncv_schnorrq_sign_hedged(sig.as_mut_ptr(), key, msg.as_ptr(), msg.len(), rng)
        })
        .check()?;
        Ok(Signature(sig))
    }
}

/// A public key whose order has been checked.
#[derive(Clone, Copy)]
pub struct VerifyingKey {
    key: sys::ncv_schnorrq_public,
    variant: Variant,
}

impl VerifyingKey {
    /// Decodes and validates a key.
    pub fn from_bytes(variant: Variant, bytes: &[u8; 32]) -> Result<Self, Error> {
        let mut key = sys::ncv_schnorrq_public::ZERO;
        // SAFETY: references only.
        unsafe { sys::ncv_schnorrq_public_import(&mut key, variant as _, bytes.as_ptr()) }
            .check()?;
        Ok(Self { key, variant })
    }

    /// The key's hash.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// Builds a table, to verify many signatures faster.
    #[cfg(feature = "alloc")]
    pub fn precompute(&self) -> crate::Precomputed<Self> {
        // SAFETY: it takes nothing.
        let size = unsafe { sys::ncv_schnorrq_table_size() };
        // SAFETY: the table stays in place for as long as the key that points to it.
        crate::Precomputed::new(self, size, |fast, table, len| unsafe {
            sys::ncv_schnorrq_public_precompute(&mut fast.key, table, len)
        })
    }

    /// The key's encoding.
    pub fn to_bytes(&self) -> [u8; 32] {
        let mut bytes = [0; 32];
        // SAFETY: references only.
        unsafe { sys::ncv_schnorrq_public_export(bytes.as_mut_ptr(), &self.key) }.infallible();
        bytes
    }
}

impl Verifier<Signature> for VerifyingKey {
    fn verify(&self, msg: &[u8], signature: &Signature) -> signature::Result<()> {
        // SAFETY: the length is the slice's.
        let status = unsafe {
            sys::ncv_schnorrq_verify(&self.key, msg.as_ptr(), msg.len(), signature.0.as_ptr())
        };
        Ok(status.check()?)
    }
}

impl PartialEq for VerifyingKey {
    fn eq(&self, other: &Self) -> bool {
        self.variant == other.variant && self.to_bytes() == other.to_bytes()
    }
}

impl Eq for VerifyingKey {}

impl fmt::Debug for VerifyingKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "VerifyingKey({:02x?})", self.to_bytes())
    }
}
