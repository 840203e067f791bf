//! Qubic's conventions: seeds, identities, and signatures of a digest. docs/qubic.md has the whole
//! way from a seed to a signature.
//!
//! ```
//! use neoncurve::{SystemRng, qubic, signature::Keypair};
//!
//! let key = qubic::signing_key(&qubic::generate_seed(&mut SystemRng)?[..])?;
//! let identity = qubic::to_identity(&key.verifying_key().to_bytes());
//! qubic::verify(&qubic::verifying_key(identity)?, b"data", &qubic::sign(&key, b"data"))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use core::ffi::c_char;
use core::fmt;
use core::ops::Deref;

use rand_core::TryCryptoRng;
use signature::{Signer, Verifier};
use zeroize::Zeroizing;

use crate::schnorrq::{Signature, SigningKey, Variant, VerifyingKey, kt128};
use crate::{Bytes, Error, random, sys};

const SEED_LENGTH: usize = sys::NCV_QUBIC_SEED_LENGTH as usize;
const IDENTITY_LENGTH: usize = sys::NCV_QUBIC_IDENTITY_LENGTH as usize;

/// Draws a seed of 55 small letters.
pub fn generate_seed<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Bytes, Error> {
    let mut seed = Zeroizing::new([0u8; SEED_LENGTH + 1]);
    // SAFETY: there is room for the letters and a zero.
    random::lend(rng, |rng| unsafe { sys::ncv_qubic_seed_generate(seed.as_mut_ptr().cast(), rng) })
        .check()?;
    Bytes::copy_of(&seed[..SEED_LENGTH])
}

/// The key of a seed. Its `as_bytes` is Qubic's "subseed".
pub fn signing_key(seed: impl AsRef<[u8]>) -> Result<SigningKey, Error> {
    let (seed, mut secret) = (seed.as_ref().trim_ascii(), Zeroizing::new([0; 32]));
    // SAFETY: the library checks the length.
    unsafe {
        sys::ncv_qubic_secret_from_seed(secret.as_mut_ptr(), seed.as_ptr().cast(), seed.len())
    }
    .check()?;
    Ok(SigningKey::from_bytes(Variant::Kt128, &secret))
}

/// The key of an identity. One that is no key, such as a contract's, is [`Error::PublicKey`].
pub fn verifying_key(identity: impl AsRef<[u8]>) -> Result<VerifyingKey, Error> {
    VerifyingKey::from_bytes(Variant::Kt128, &from_identity(identity)?)
}

/// Signs the digest of `data`, as Qubic does. The key's own `sign` takes the bytes as they are.
pub fn sign(key: &SigningKey, data: &[u8]) -> Signature {
    key.sign(&kt128(data))
}

/// Checks what [`sign`] gives, with a [`VerifyingKey`] or a precomputed one.
pub fn verify(
    key: &impl Verifier<Signature>,
    data: &[u8],
    signature: &Signature,
) -> signature::Result<()> {
    key.verify(&kt128(data), signature)
}

/// The 60 letters that stand for 32 bytes, with their checksum. It dereferences to `str`.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
pub struct Identity([u8; IDENTITY_LENGTH + 1]);

impl Identity {
    fn of(bytes: &[u8; 32], spell: unsafe extern "C" fn(*mut c_char, *const u8)) -> Self {
        let mut text = [0; IDENTITY_LENGTH + 1];
        // SAFETY: there is room for the letters and a zero.
        unsafe { spell(text.as_mut_ptr().cast(), bytes.as_ptr()) };
        Self(text)
    }
}

impl Deref for Identity {
    type Target = str;
    fn deref(&self) -> &str {
        core::str::from_utf8(&self.0[..IDENTITY_LENGTH]).expect("they are letters")
    }
}

impl AsRef<[u8]> for Identity {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl fmt::Debug for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Identity").field(&&**self).finish()
    }
}

/// The address of a public key, a contract or any 32 bytes, in capitals.
pub fn to_identity(bytes: &[u8; 32]) -> Identity {
    Identity::of(bytes, sys::ncv_qubic_identity_from_public)
}

/// The same in small letters, as a transaction's digest is written.
pub fn to_lower_identity(digest: &[u8; 32]) -> Identity {
    Identity::of(digest, sys::ncv_qubic_identity_from_digest)
}

/// Reads 60 letters of either case. A wrong letter or checksum is [`Error::Format`].
pub fn from_identity(text: impl AsRef<[u8]>) -> Result<[u8; 32], Error> {
    let (text, mut bytes) = (text.as_ref().trim_ascii(), [0; 32]);
    let read = match text.first() {
        Some(b'a'..=b'z') => sys::ncv_qubic_digest_from_identity,
        _ => sys::ncv_qubic_public_from_identity,
    };
    // SAFETY: the library checks the length.
    match unsafe { read(bytes.as_mut_ptr(), text.as_ptr().cast(), text.len()) }.check() {
        Err(Error::PublicKey) => Err(Error::Format),
        result => result.map(|()| bytes),
    }
}
