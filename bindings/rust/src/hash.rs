//! Hashes and HMAC, behind the `digest` traits.
//!
//! ```
//! use neoncurve::digest::{Digest, KeyInit, Mac};
//! use neoncurve::hash::{Hmac, Sha256};
//!
//! assert_eq!(Sha256::digest(b"abc")[..4], [0xba, 0x78, 0x16, 0xbf]);
//! let mac = Hmac::<Sha256>::new_from_slice(b"key")?.chain_update(b"message");
//! mac.clone().verify(&mac.finalize().into_bytes())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use core::fmt;
use core::marker::PhantomData;

use digest::common::{BlockSizeUser, KeySizeUser};
use digest::consts::{U16, U20, U28, U32, U48, U64, U128};
use digest::{FixedOutput, FixedOutputReset, HashMarker, InvalidLength, Key, KeyInit, MacMarker};
use digest::{Output, OutputSizeUser, Reset, Update};
use zeroize::{Zeroize, ZeroizeOnDrop};

use crate::{Bytes, Error, Hash, sys};

mod sealed {
    /// A hash of this module that HMAC takes.
    pub trait Keyable: super::OutputSizeUser + super::BlockSizeUser {
        const HASH: crate::Hash;
    }
}

use sealed::Keyable;

const UNFINISHED: &str = "the input is too long for the hash, or its state was zeroized";

/// For a hash that is chosen at run time. Input that is too long for it is [`Error::Length`].
impl Hash {
    /// The digest of a whole message.
    pub fn digest(self, msg: &[u8]) -> Result<Bytes, Error> {
        // SAFETY: `len` is the capacity of `out`.
        Bytes::fill(|out, len| unsafe {
            sys::ncv_hash_digest(out, len, self as _, msg.as_ptr(), msg.len())
        })
    }

    /// The HMAC of a whole message.
    pub fn hmac(self, key: &[u8], msg: &[u8]) -> Result<Bytes, Error> {
        // SAFETY: `len` is the capacity of `out`.
        Bytes::fill(|out, len| unsafe {
            sys::ncv_hmac(out, len, self as _, key.as_ptr(), key.len(), msg.as_ptr(), msg.len())
        })
    }
}

macro_rules! hash {
    ($(#[$doc:meta])+ $name:ident, $size:ty, $id:expr) => {
        $(#[$doc])+
        #[derive(Clone)]
        pub struct $name(sys::ncv_hash_ctx);

        secret!($name: 0);

        impl Default for $name {
            fn default() -> Self {
                let mut state = Self(sys::ncv_hash_ctx::ZERO);
                // SAFETY: references only.
                unsafe { sys::ncv_hash_init(&mut state.0, $id) }.infallible();
                state
            }
        }

        impl HashMarker for $name {}

        impl OutputSizeUser for $name {
            type OutputSize = $size;
        }

        impl Update for $name {
            fn update(&mut self, data: &[u8]) {
                // SAFETY: the length is the slice's.
                unsafe { sys::ncv_hash_update(&mut self.0, data.as_ptr(), data.len()) }
            }
        }

        impl FixedOutput for $name {
            fn finalize_into(mut self, out: &mut Output<Self>) {
                // SAFETY: the capacity is the array's length.
                unsafe { sys::ncv_hash_final(out.as_mut_ptr(), &mut out.len(), &mut self.0) }
                    .check()
                    .expect(UNFINISHED);
            }
        }

        impl Reset for $name {
            fn reset(&mut self) {
                *self = Self::default();
            }
        }

        impl FixedOutputReset for $name {
            fn finalize_into_reset(&mut self, out: &mut Output<Self>) {
                core::mem::take(self).finalize_into(out);
            }
        }
    };
    ($(#[$doc:meta])+ $name:ident, $size:ty, block $block:ty) => {
        hash!($(#[$doc])+ $name, $size, Hash::$name as _);

        impl BlockSizeUser for $name {
            type BlockSize = $block;
        }

        impl Keyable for $name {
            const HASH: Hash = Hash::$name;
        }
    };
}

hash! {
    /// SHA-1. Collisions are known: only for protocols that demand it.
    Sha1, U20, block U64
}
hash! {
    /// SHA-224.
    Sha224, U28, block U64
}
hash! {
    /// SHA-256.
    Sha256, U32, block U64
}
hash! {
    /// SHA-384.
    Sha384, U48, block U128
}
hash! {
    /// SHA-512.
    Sha512, U64, block U128
}
hash! {
    /// Zigbee's AES-MMO, which takes less than 2^29 bytes, and 16 fewer in HMAC. The traits cannot
    /// fail, so past that they panic: [`Hash::digest`] and [`Hash::hmac`] give an error.
    AesMmo, U16, block U16
}
hash! {
    /// KangarooTwelve (RFC 9861), with the empty customization string.
    Kt128, U32, sys::NCV_KT128
}

impl Kt128 {
    /// Fills an output of any length. A shorter one is a prefix of a longer one.
    pub fn finalize_xof_into(mut self, out: &mut [u8]) {
        // SAFETY: the length is the slice's.
        unsafe { sys::ncv_hash_final_xof(out.as_mut_ptr(), out.len(), &mut self.0) }.infallible();
    }
}

/// HMAC (RFC 2104) with any hash of this module but [`Kt128`]. `new_from_slice` takes a key of
/// any length.
#[derive(Clone)]
pub struct Hmac<H: Keyable>(sys::ncv_hmac_ctx, PhantomData<H>);

impl<H: Keyable> KeySizeUser for Hmac<H> {
    type KeySize = H::BlockSize;
}

impl<H: Keyable> KeyInit for Hmac<H> {
    fn new(key: &Key<Self>) -> Self {
        Self::new_from_slice(key).expect("a block is a valid key")
    }

    fn new_from_slice(key: &[u8]) -> Result<Self, InvalidLength> {
        let mut mac = Self(sys::ncv_hmac_ctx::ZERO, PhantomData);
        // SAFETY: the length is the slice's.
        let status =
            unsafe { sys::ncv_hmac_init(&mut mac.0, H::HASH as _, key.as_ptr(), key.len()) };
        status.check().map_err(|_| InvalidLength)?;
        Ok(mac)
    }
}

impl<H: Keyable> MacMarker for Hmac<H> {}

impl<H: Keyable> OutputSizeUser for Hmac<H> {
    type OutputSize = H::OutputSize;
}

impl<H: Keyable> Update for Hmac<H> {
    fn update(&mut self, data: &[u8]) {
        // SAFETY: the length is the slice's.
        unsafe { sys::ncv_hmac_update(&mut self.0, data.as_ptr(), data.len()) }
    }
}

impl<H: Keyable> FixedOutput for Hmac<H> {
    fn finalize_into(mut self, out: &mut Output<Self>) {
        // SAFETY: the capacity is the array's length.
        unsafe { sys::ncv_hmac_final(out.as_mut_ptr(), &mut out.len(), &mut self.0) }
            .check()
            .expect(UNFINISHED);
    }
}

impl<H: Keyable> Drop for Hmac<H> {
    fn drop(&mut self) {
        self.0.zeroize();
    }
}

impl<H: Keyable> ZeroizeOnDrop for Hmac<H> {}

impl<H: Keyable> fmt::Debug for Hmac<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hmac").finish_non_exhaustive()
    }
}
