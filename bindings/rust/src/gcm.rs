//! AES-GCM behind the `aead` traits. Never use a nonce twice with one key.
//!
//! ```
//! use neoncurve::aead::{AeadInOut, KeyInit};
//! use neoncurve::gcm::Aes256Gcm;
//!
//! let cipher = Aes256Gcm::new(&[7; 32].into());
//! let (nonce, mut text) = ([0; 12].into(), *b"attack at dawn");
//! let tag = cipher.encrypt_inout_detached(&nonce, b"header", text.as_mut_slice().into())?;
//! cipher.decrypt_inout_detached(&nonce, b"header", text.as_mut_slice().into(), &tag)?;
//! assert_eq!(&text, b"attack at dawn");
//! # Ok::<(), neoncurve::aead::Error>(())
//! ```

use core::fmt;
use core::marker::PhantomData;

use aead::array::ArraySize;
use aead::consts::{U12, U16, U24, U32};
use aead::inout::InOutBuf;
use aead::{AeadCore, AeadInOut, Key, KeyInit, KeySizeUser, Nonce, Tag, TagPosition};
use zeroize::{Zeroize, ZeroizeOnDrop};

use crate::sys;

/// AES-128 with 12-byte nonces and 16-byte tags.
pub type Aes128Gcm = AesGcm<U16>;
/// AES-192 with 12-byte nonces and 16-byte tags.
pub type Aes192Gcm = AesGcm<U24>;
/// AES-256 with 12-byte nonces and 16-byte tags.
pub type Aes256Gcm = AesGcm<U32>;

/// A prepared key, for any number of messages and threads.
///
/// The sizes are in bytes: 16, 24 or 32 for the key, from 1 for the nonce, and 12 to 16 for the
/// tag. Others do not compile. A wrong tag zeroes the output, which in place is the ciphertext.
///
/// ```compile_fail,E0080
/// use neoncurve::aead::{KeyInit, consts::U8};
/// neoncurve::gcm::AesGcm::<U8>::new(&[0; 8].into());
/// ```
#[derive(Clone)]
pub struct AesGcm<KeySize, NonceSize = U12, TagSize = U16> {
    key: sys::GcmKey,
    sizes: PhantomData<(KeySize, NonceSize, TagSize)>,
}

impl<K: ArraySize, N, T> KeySizeUser for AesGcm<K, N, T> {
    type KeySize = K;
}

impl<K: ArraySize, N: ArraySize, T: ArraySize> KeyInit for AesGcm<K, N, T> {
    fn new(key: &Key<Self>) -> Self {
        const { assert!(matches!((K::USIZE, N::USIZE, T::USIZE), (16 | 24 | 32, 1.., 12..=16))) };
        let mut cipher = Self { key: sys::GcmKey::ZERO, sizes: PhantomData };
        // SAFETY: the length is the array's.
        unsafe { sys::ncv_gcm_key_init(&mut cipher.key, key.as_ptr(), key.len()) }.infallible();
        cipher
    }
}

impl<K, N: ArraySize, T: ArraySize> AeadCore for AesGcm<K, N, T> {
    type NonceSize = N;
    type TagSize = T;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

impl<K, N: ArraySize, T: ArraySize> AeadInOut for AesGcm<K, N, T> {
    fn encrypt_inout_detached(
        &self,
        nonce: &Nonce<Self>,
        aad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
    ) -> aead::Result<Tag<Self>> {
        let (mut tag, len) = (Tag::<Self>::default(), buffer.len());
        let (input, output) = buffer.into_raw();
        // SAFETY: both halves of an `InOutBuf` have its length, and are the same or disjoint.
        unsafe {
            sys::ncv_gcm_seal(
                output,
                tag.as_mut_ptr(),
                T::USIZE,
                &self.key,
                nonce.as_ptr(),
                N::USIZE,
                aad.as_ptr(),
                aad.len(),
                input,
                len,
            )
        }
        .check()?;
        Ok(tag)
    }

    fn decrypt_inout_detached(
        &self,
        nonce: &Nonce<Self>,
        aad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &Tag<Self>,
    ) -> aead::Result<()> {
        let len = buffer.len();
        let (input, output) = buffer.into_raw();
        // SAFETY: as for encryption.
        unsafe {
            sys::ncv_gcm_open(
                output,
                &self.key,
                nonce.as_ptr(),
                N::USIZE,
                aad.as_ptr(),
                aad.len(),
                input,
                len,
                tag.as_ptr(),
                T::USIZE,
            )
        }
        .check()?;
        Ok(())
    }
}

impl<K, N, T> Drop for AesGcm<K, N, T> {
    fn drop(&mut self) {
        self.key.zeroize();
    }
}

impl<K, N, T> ZeroizeOnDrop for AesGcm<K, N, T> {}

impl<K, N, T> fmt::Debug for AesGcm<K, N, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AesGcm").finish_non_exhaustive()
    }
}
