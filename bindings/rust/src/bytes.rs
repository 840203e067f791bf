use core::fmt;
use core::ops::Deref;

use subtle::ConstantTimeEq;
use zeroize::{Zeroize, ZeroizeOnDrop};

use crate::error::{Error, Status};

/// The DER of a signature on the largest curve.
const CAPACITY: usize = 153;

/// A short byte string, held without the heap: an encoding whose length depends on the curve.
///
/// It may be a secret, so it is wiped on drop, `==` takes constant time, and `Debug` gives only the
/// length.
#[derive(Clone)]
pub struct Bytes {
    bytes: [u8; CAPACITY],
    len: usize,
}

impl Bytes {
    /// Collects the output of a call that takes a buffer and its capacity.
    pub(crate) fn fill(call: impl FnOnce(*mut u8, &mut usize) -> Status) -> Result<Self, Error> {
        let mut out = Self { bytes: [0; CAPACITY], len: CAPACITY };
        call(out.bytes.as_mut_ptr(), &mut out.len).check()?;
        Ok(out)
    }

    /// The same for a call that cannot fail.
    #[track_caller]
    pub(crate) fn of(call: impl FnOnce(*mut u8, &mut usize) -> Status) -> Self {
        Self::fill(call).expect("the arguments are valid unless they were zeroized")
    }

    pub(crate) fn copy_of(bytes: &[u8]) -> Result<Self, Error> {
        Self::joined(&[bytes])
    }

    pub(crate) fn joined(parts: &[&[u8]]) -> Result<Self, Error> {
        let mut out = Self { bytes: [0; CAPACITY], len: 0 };
        for part in parts {
            let room = out.bytes[out.len..].get_mut(..part.len());
            room.ok_or(Error::Length)?.copy_from_slice(part);
            out.len += part.len();
        }
        Ok(out)
    }
}

impl Deref for Bytes {
    type Target = [u8];
    fn deref(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl PartialEq for Bytes {
    fn eq(&self, other: &Self) -> bool {
        self[..].ct_eq(other).into()
    }
}

impl Eq for Bytes {}

impl Zeroize for Bytes {
    fn zeroize(&mut self) {
        self.bytes.zeroize();
    }
}

impl Drop for Bytes {
    fn drop(&mut self) {
        self.zeroize();
    }
}

impl ZeroizeOnDrop for Bytes {}

impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bytes").field("len", &self.len).finish_non_exhaustive()
    }
}

/// The result of X25519 or FourQ key agreement. Pass it through [`kdf`](crate::kdf) before use.
#[derive(Clone)]
pub struct SharedSecret(pub(crate) [u8; 32]);

secret!(SharedSecret: 0);

impl SharedSecret {
    /// The secret's bytes.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }
}

impl AsRef<[u8]> for SharedSecret {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}
