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

use core::marker::PhantomData;
use core::{fmt, slice};

use aead::array::ArraySize;
use aead::consts::{U12, U16, U24, U32};
use aead::inout::InOutBuf;
use aead::{AeadCore, AeadInOut, Key, KeyInit, KeySizeUser, Nonce, Tag, TagPosition};
use zeroize::{Zeroize, ZeroizeOnDrop, Zeroizing};

use crate::{Error, sys};

/// AES-128 with 12-byte nonces and 16-byte tags.
pub type Aes128Gcm = AesGcm<U16>;
/// AES-192 with 12-byte nonces and 16-byte tags.
pub type Aes192Gcm = AesGcm<U24>;
/// AES-256 with 12-byte nonces and 16-byte tags.
pub type Aes256Gcm = AesGcm<U32>;

/// A prepared key, for any number of messages and threads.
///
/// The sizes are in bytes: 16, 24 or 32 for the key, from 1 for the nonce, and 12 to 16 for the
/// tag. Others do not compile. After a wrong tag, a buffer that was decrypted in place holds its
/// ciphertext again, and a separate output is zeroed.
///
/// ```compile_fail,E0080
/// use neoncurve::aead::{KeyInit, consts::U8};
/// neoncurve::gcm::AesGcm::<U8>::new(&[0; 8].into());
/// ```
#[derive(Clone)]
pub struct AesGcm<KeySize, NonceSize = U12, TagSize = U16> {
    key: sys::ncv_gcm_key,
    sizes: PhantomData<(KeySize, NonceSize, TagSize)>,
}

impl<K: ArraySize, N, T> KeySizeUser for AesGcm<K, N, T> {
    type KeySize = K;
}

impl<K: ArraySize, N: ArraySize, T: ArraySize> KeyInit for AesGcm<K, N, T> {
    fn new(key: &Key<Self>) -> Self {
        const { assert!(matches!((K::USIZE, N::USIZE, T::USIZE), (16 | 24 | 32, 1.., 12..=16))) };
        let mut cipher = Self { key: sys::ncv_gcm_key::ZERO, sizes: PhantomData };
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
        if input == output {
            // SAFETY: it is the one `&mut` slice that the buffer was made of.
            let text = unsafe { slice::from_raw_parts_mut(output, len) };
            return Ok(open_in_place(&self.key, nonce, aad, text, tag)?);
        }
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

/// `ncv_gcm_open` would answer a wrong tag by zeroing the only ciphertext. Here the same key
/// stream, applied once more, puts it back.
fn open_in_place(
    key: &sys::ncv_gcm_key,
    nonce: &[u8],
    aad: &[u8],
    text: &mut [u8],
    tag: &[u8],
) -> Result<(), Error> {
    let (at, len) = (text.as_mut_ptr(), text.len());
    let mut stream = Zeroizing::new(sys::ncv_gcm_stream::ZERO);
    // SAFETY: each length is its slice's, and the output is exactly the input.
    unsafe {
        sys::ncv_gcm_start(&mut *stream, key, nonce.as_ptr(), nonce.len()).check()?;
        let mut undo = stream.clone();
        sys::ncv_gcm_aad(&mut *stream, key, aad.as_ptr(), aad.len()).check()?;
        sys::ncv_gcm_decrypt_unverified(at, &mut *stream, key, at, len).check()?;
        let verdict = sys::ncv_gcm_verify(&mut *stream, key, tag.as_ptr(), tag.len()).check();
        verdict.inspect_err(|_| sys::ncv_gcm_encrypt(at, &mut *undo, key, at, len).infallible())
    }
}

impl<K, N, T> Zeroize for AesGcm<K, N, T> {
    fn zeroize(&mut self) {
        self.key.zeroize();
    }
}

impl<K, N, T> Drop for AesGcm<K, N, T> {
    fn drop(&mut self) {
        self.zeroize();
    }
}

impl<K, N, T> ZeroizeOnDrop for AesGcm<K, N, T> {}

impl<K, N, T> fmt::Debug for AesGcm<K, N, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AesGcm").finish_non_exhaustive()
    }
}
