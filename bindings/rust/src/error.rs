use core::ffi::c_int;
use core::fmt;

use crate::sys;

/// Why a call failed. `Display` gives the C library's words.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A signature or tag is wrong.
    Verify = 1,
    /// A point or public key is unacceptable.
    PublicKey = 2,
    /// A private key or scalar is out of range.
    SecretKey = 3,
    /// An input has a length that the call does not take.
    Length = 4,
    /// An output is too short.
    Buffer = 5,
    /// A hash or option is not allowed here.
    Argument = 6,
    /// An object is invalid.
    State = 7,
    /// The arguments belong to different curves.
    CurveMismatch = 8,
    /// The random generator failed.
    Random = 9,
    /// An encoding or file is malformed or cut short.
    Format = 10,
    /// The input is well formed, but is of a kind that is not implemented.
    Unsupported = 11,
    /// The passphrase is missing or wrong.
    Passphrase = 12,
    /// The input can be read in more than one way.
    Ambiguous = 13,
    /// A private key disagrees with its public half.
    KeyMismatch = 14,
    /// An input exceeds a documented limit.
    Limit = 15,
}

/// An `ncv_status`.
#[must_use]
#[repr(transparent)]
pub(crate) struct Status(c_int);

impl Status {
    pub(crate) fn check(self) -> Result<(), Error> {
        use Error::*;
        const ALL: [Error; 15] = [
            Verify,
            PublicKey,
            SecretKey,
            Length,
            Buffer,
            Argument,
            State,
            CurveMismatch,
            Random,
            Format,
            Unsupported,
            Passphrase,
            Ambiguous,
            KeyMismatch,
            Limit,
        ];
        if self.0 == 0 {
            return Ok(());
        }
        Err(ALL.into_iter().find(|&error| error as c_int == self.0).unwrap_or(State))
    }

    /// For calls that fail only on arguments that the types rule out.
    #[track_caller]
    pub(crate) fn infallible(self) {
        self.check().expect("the arguments are valid by construction");
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // SAFETY: the result is a constant string.
        f.write_str(unsafe { sys::text(sys::ncv_status_text(*self as c_int)) }.unwrap_or_default())
    }
}

impl core::error::Error for Error {}

impl From<Error> for signature::Error {
    #[cfg(feature = "alloc")]
    fn from(error: Error) -> Self {
        Self::from_source(error)
    }

    #[cfg(not(feature = "alloc"))]
    fn from(_: Error) -> Self {
        Self::new()
    }
}

impl From<Error> for aead::Error {
    fn from(_: Error) -> Self {
        Self
    }
}
