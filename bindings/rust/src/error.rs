use core::fmt;

use crate::sys;
pub(crate) use crate::sys::ncv_status as Status;

macro_rules! errors {
    ($($(#[$doc:meta])+ $name:ident = $status:ident,)+) => {
        /// Why a call failed. `Display` gives the C library's words.
        #[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
        #[non_exhaustive]
        pub enum Error {
            $($(#[$doc])+ $name = Status::$status.0 as isize,)+
        }

        impl Status {
            pub(crate) fn check(self) -> Result<(), Error> {
                match self {
                    Self::NCV_OK => Ok(()),
                    $(Self::$status => Err(Error::$name),)+
                    _ => Err(Error::State),
                }
            }
        }
    };
}

errors! {
    /// A signature or tag is wrong.
    Verify = NCV_ERR_VERIFY,
    /// A point or public key is unacceptable.
    PublicKey = NCV_ERR_PUBLIC_KEY,
    /// A private key or scalar is out of range.
    SecretKey = NCV_ERR_SECRET_KEY,
    /// An input has a length that the call does not take.
    Length = NCV_ERR_LENGTH,
    /// An output is too short.
    Buffer = NCV_ERR_BUFFER,
    /// A hash or option is not allowed here.
    Argument = NCV_ERR_ARGUMENT,
    /// An object is invalid.
    State = NCV_ERR_STATE,
    /// The arguments belong to different curves.
    CurveMismatch = NCV_ERR_CURVE_MISMATCH,
    /// The random generator failed.
    Random = NCV_ERR_RANDOM,
    /// An encoding or file is malformed or cut short.
    Format = NCV_ERR_FORMAT,
    /// The input is well formed, but is of a kind that is not implemented.
    Unsupported = NCV_ERR_UNSUPPORTED,
    /// The passphrase is missing or wrong.
    Passphrase = NCV_ERR_PASSPHRASE,
    /// The input can be read in more than one way.
    Ambiguous = NCV_ERR_AMBIGUOUS,
    /// A private key disagrees with its public half.
    KeyMismatch = NCV_ERR_KEY_MISMATCH,
    /// An input exceeds a documented limit.
    Limit = NCV_ERR_LIMIT,
    /// An input changed while the call was reading it, as a mapped file can.
    Changed = NCV_ERR_CHANGED,
}

impl Status {
    /// For calls that fail only on arguments that the types rule out.
    #[track_caller]
    pub(crate) fn infallible(self) {
        self.check().expect("the arguments are valid unless they were zeroized");
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // SAFETY: the result is a constant string.
        f.write_str(
            unsafe { sys::text(sys::ncv_status_text(Status(*self as _))) }.unwrap_or_default(),
        )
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
