//! ECDSA on the binary curves, with the deterministic nonces of RFC 6979.
//!
//! The `Randomized` traits mix random bytes in. Prefer them if a key's bytes could be given the
//! wrong curve: deterministic signatures of one message on two curves reveal the key.
//!
//! ```
//! use neoncurve::ec::{Curve, SecretKey};
//! use neoncurve::ecdsa::{Signature, SigningKey};
//! use neoncurve::signature::{Keypair, Signer, Verifier};
//!
//! let secret = SecretKey::generate(Curve::b233(), &mut neoncurve::SystemRng)?;
//! let key = SigningKey::new(secret, neoncurve::Hash::Sha256);
//! let der = key.sign(b"message").to_der(Curve::b233())?;
//! key.verifying_key().verify(b"message", &Signature::from_der(Curve::b233(), &der)?)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use digest::{FixedOutput, Output};
use rand_core::TryCryptoRng;
use signature::hazmat::{PrehashSigner, PrehashVerifier, RandomizedPrehashSigner};
use signature::{DigestSigner, DigestVerifier, RandomizedDigestSigner};

use crate::ec::{Curve, PublicKey, SecretKey};
use crate::{Bytes, Error, Hash, random, sys};

binary_signatures!(ncv_ecdsa_sign, ncv_ecdsa_sign_hedged, ncv_ecdsa_verify);

impl Signature {
    /// Reads strict DER. (`try_from` reads `r || s`, at the order's width or the field's.)
    pub fn from_der(curve: Curve, der: &[u8]) -> Result<Self, Error> {
        // SAFETY: `len` is the capacity of `out`.
        Bytes::fill(|out, len| unsafe {
            sys::ncv_ecdsa_from_der(out, len, curve.0, der.as_ptr(), der.len())
        })
        .map(Self)
    }

    /// Writes DER. A signature that does not fit the curve is [`Error::Length`].
    pub fn to_der(&self, curve: Curve) -> Result<Bytes, Error> {
        // SAFETY: `len` is the capacity of `out`.
        Bytes::fill(|out, len| unsafe {
            sys::ncv_ecdsa_to_der(out, len, curve.0, self.0.as_ptr(), self.0.len())
        })
    }
}

/// The digest has any length but 0, and the key's hash only derives the nonce.
impl PrehashSigner<Signature> for SigningKey {
    fn sign_prehash(&self, digest: &[u8]) -> signature::Result<Signature> {
        let (key, hash) = (&self.key.0, self.hash as _);
        // SAFETY: `len` is the capacity of `out`.
        let wire = Bytes::fill(|out, len| unsafe {
            sys::ncv_ecdsa_sign_digest(out, len, key, hash, digest.as_ptr(), digest.len())
        });
        Ok(Signature(wire?))
    }
}

impl RandomizedPrehashSigner<Signature> for SigningKey {
    fn sign_prehash_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        digest: &[u8],
    ) -> signature::Result<Signature> {
        let (key, hash, at) = (&self.key.0, self.hash as _, digest.as_ptr());
        let wire = random::lend(rng, |rng| {
            // SAFETY: `len` is the capacity of `out`.
            Bytes::fill(|out, len| unsafe {
                sys::ncv_ecdsa_sign_digest_hedged(out, len, key, hash, at, digest.len(), rng)
            })
        });
        Ok(Signature(wire?))
    }
}

fn digest_of<D: Default + FixedOutput>(
    feed: impl Fn(&mut D) -> signature::Result<()>,
) -> signature::Result<Output<D>> {
    let mut hash = D::default();
    feed(&mut hash)?;
    Ok(hash.finalize_fixed())
}

/// `D` hashes the message, and the key's hash derives the nonce. If they are the same, so is the
/// signature of `Signer`.
impl<D: Default + FixedOutput> DigestSigner<D, Signature> for SigningKey {
    fn try_sign_digest<F>(&self, feed: F) -> signature::Result<Signature>
    where
        F: Fn(&mut D) -> signature::Result<()>,
    {
        self.sign_prehash(&digest_of(feed)?)
    }
}

impl<D: Default + FixedOutput> RandomizedDigestSigner<D, Signature> for SigningKey {
    fn try_sign_digest_with_rng<R, F>(&self, rng: &mut R, feed: F) -> signature::Result<Signature>
    where
        R: TryCryptoRng + ?Sized,
        F: Fn(&mut D) -> signature::Result<()>,
    {
        self.sign_prehash_with_rng(rng, &digest_of(feed)?)
    }
}

impl<D: Default + FixedOutput> DigestVerifier<D, Signature> for VerifyingKey {
    fn verify_digest<F>(&self, feed: F, signature: &Signature) -> signature::Result<()>
    where
        F: Fn(&mut D) -> signature::Result<()>,
    {
        self.verify_prehash(&digest_of(feed)?, signature)
    }
}

/// Compute the digest yourself: anyone can forge a signature together with a digest.
impl PrehashVerifier<Signature> for VerifyingKey {
    fn verify_prehash(&self, digest: &[u8], signature: &Signature) -> signature::Result<()> {
        let (key, wire) = (&self.key.0, signature.as_bytes());
        // SAFETY: the library checks the signature's length.
        let status = unsafe {
            sys::ncv_ecdsa_verify_digest(
                key,
                digest.as_ptr(),
                digest.len(),
                wire.as_ptr(),
                wire.len(),
            )
        };
        Ok(status.check()?)
    }
}
