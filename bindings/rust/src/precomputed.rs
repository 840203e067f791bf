use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::ffi::c_void;
use core::fmt;

use digest::FixedOutput;
use signature::hazmat::PrehashVerifier;
use signature::{DigestVerifier, Verifier};

use crate::error::Status;
use crate::{ecdsa, ecsdsa, schnorrq};

/// A verifying key that owns a table of its multiples, and so verifies faster. Its verdicts are
/// the key's own. Clones share the table.
///
/// ```
/// use neoncurve::schnorrq::{SigningKey, Variant};
/// use neoncurve::signature::{Keypair, Signer, Verifier};
///
/// let key = SigningKey::generate(Variant::Sha512, &mut neoncurve::SystemRng)?;
/// let public = key.verifying_key().precompute();
/// for message in [b"one", b"two"] {
///     public.verify(message, &key.sign(message))?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Precomputed<K> {
    plain: K,
    /// It points into the table, so it must never leave this struct.
    fast: K,
    _table: Arc<Vec<u8>>,
}

impl<K: Clone> Precomputed<K> {
    pub(crate) fn new(
        key: &K,
        size: usize,
        fill: impl FnOnce(&mut K, *mut c_void, usize) -> Status,
    ) -> Self {
        let (mut fast, mut table) = (key.clone(), vec![0u8; size]);
        fill(&mut fast, table.as_mut_ptr().cast(), size).infallible();
        Self { plain: key.clone(), fast, _table: Arc::new(table) }
    }

    /// The key without its table.
    pub fn key(&self) -> &K {
        &self.plain
    }
}

// Each of these names its key and its signature. A generic one would show `fast` to another crate's
// implementation, which could keep a copy of it for longer than the table.
macro_rules! verifier {
    ($($scheme:ident),+) => {$(
        impl Verifier<$scheme::Signature> for Precomputed<$scheme::VerifyingKey> {
            fn verify(&self, msg: &[u8], signature: &$scheme::Signature) -> signature::Result<()> {
                self.fast.verify(msg, signature)
            }
        }
    )+};
}

verifier!(ecdsa, ecsdsa, schnorrq);

impl PrehashVerifier<ecdsa::Signature> for Precomputed<ecdsa::VerifyingKey> {
    fn verify_prehash(&self, digest: &[u8], signature: &ecdsa::Signature) -> signature::Result<()> {
        self.fast.verify_prehash(digest, signature)
    }
}

impl<D> DigestVerifier<D, ecdsa::Signature> for Precomputed<ecdsa::VerifyingKey>
where
    D: Default + FixedOutput,
{
    fn verify_digest<F>(&self, feed: F, signature: &ecdsa::Signature) -> signature::Result<()>
    where
        F: Fn(&mut D) -> signature::Result<()>,
    {
        self.fast.verify_digest(feed, signature)
    }
}

impl<K: fmt::Debug> fmt::Debug for Precomputed<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Precomputed").field(&self.plain).finish()
    }
}
