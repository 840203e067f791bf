//! Key files of every family, as the `neoncurve` command reads and writes them.
//!
//! A [`Key`] converts between a file and the wire bytes that the other modules take.
//!
//! ```
//! use neoncurve::ec::{Curve, SecretKey};
//! use neoncurve::keyfile::{Format, Key};
//!
//! let secret = SecretKey::generate(Curve::k283(), &mut neoncurve::SystemRng)?;
//! let pem = Key::from_private_bytes("K-283", &secret.to_bytes())?.write(Format::Pem, None)?;
//!
//! let key = Key::read_private(&pem, None, None)?;
//! let curve = Curve::by_name(key.curve()).ok_or("not a binary curve")?;
//! assert_eq!(SecretKey::from_bytes(curve, &key.to_bytes())?.public_key(), secret.public_key());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use alloc::ffi::CString;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::ffi::{CStr, c_int};
use core::{fmt, ptr};

use zeroize::Zeroizing;

use crate::Bytes;
use crate::error::Status;
use crate::sys::{keyfile as sys, text};

/// A failure, with the reader's account of the cause and the remedy.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Error {
    kind: crate::Error,
    message: String,
}

impl Error {
    /// The class of the failure.
    pub fn kind(&self) -> crate::Error {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl core::error::Error for Error {}

fn reported(call: impl FnOnce(&mut sys::Report) -> Status) -> Result<(), Error> {
    let mut report = sys::Report::ZERO;
    call(&mut report).check().map_err(|kind| {
        // SAFETY: the text is copied while the report lasts.
        let message = unsafe { text(sys::ncv_key_report_text(&report, sys::REPORT_MESSAGE)) };
        Error { kind, message: message.unwrap_or_default().into() }
    })
}

fn c_name(curve: &str) -> Result<CString, Error> {
    CString::new(curve).map_err(|_| Error {
        kind: crate::Error::Argument,
        message: "a curve's name cannot hold a NUL character".into(),
    })
}

fn options(curve: Option<&CStr>, passphrase: Option<&[u8]>, format: c_int) -> sys::Options {
    sys::Options {
        curve: curve.map_or(ptr::null(), CStr::as_ptr),
        passphrase: passphrase.map_or(ptr::null(), <[u8]>::as_ptr),
        passphrase_len: passphrase.map_or(0, <[u8]>::len),
        rng: ptr::null(),
        format,
        flags: 0,
        iterations: 0,
        reserved: [0; 9],
    }
}

/// How [`Key::write`] encodes a key.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Format {
    /// PKCS#8 or SubjectPublicKeyInfo as text. FourQ and SchnorrQ keys have neither.
    Pem = 1,
    /// The same as binary.
    Der = 2,
    /// The wire bytes as a line of hex.
    Hex = 3,
    /// The wire bytes as a line of base64.
    Base64 = 4,
    /// The wire bytes.
    Raw = 5,
    /// A JSON Web Key, for X25519.
    Jwk = 6,
}

/// A validated private or public key on any curve.
///
/// Curves are named in any case: a binary curve's NIST or SEC name, "X25519", "FourQ", "SchnorrQ"
/// or "SchnorrQ-K12".
#[derive(Clone)]
pub struct Key(sys::Key);

secret!(Key: 0);

impl Key {
    fn read(
        kind: c_int,
        file: &[u8],
        curve: Option<&str>,
        passphrase: Option<&[u8]>,
    ) -> Result<Self, Error> {
        let curve = curve.map(c_name).transpose()?;
        let options = options(curve.as_deref(), passphrase, 0);
        let mut scratch = vec![0u8; sys::ncv_key_scratch_size(file.len())];
        let (room, room_len) = (scratch.as_mut_ptr().cast(), scratch.len());
        let mut key = Self(sys::Key::ZERO);
        // SAFETY: what `options` points to outlives the call.
        reported(|report| unsafe {
            sys::ncv_key_read(
                &mut key.0,
                kind,
                file.as_ptr(),
                file.len(),
                &options,
                room,
                room_len,
                report,
            )
        })?;
        Ok(key)
    }

    fn import(kind: c_int, curve: &str, bytes: &[u8]) -> Result<Self, Error> {
        let (curve, mut key) = (c_name(curve)?, Self(sys::Key::ZERO));
        // SAFETY: the library checks the length.
        reported(|report| unsafe {
            sys::ncv_key_import(
                &mut key.0,
                kind,
                curve.as_ptr(),
                bytes.as_ptr(),
                bytes.len(),
                report,
            )
        })?;
        Ok(key)
    }

    /// Reads a private key in any format. `curve` is needed where the file does not say.
    pub fn read_private(
        file: &[u8],
        curve: Option<&str>,
        passphrase: Option<&[u8]>,
    ) -> Result<Self, Error> {
        Self::read(sys::PRIVATE, file, curve, passphrase)
    }

    /// Reads a public key or a certificate in the same way.
    pub fn read_public(file: &[u8], curve: Option<&str>) -> Result<Self, Error> {
        Self::read(sys::PUBLIC, file, curve, None)
    }

    /// Takes the wire bytes of a private key.
    pub fn from_private_bytes(curve: &str, bytes: &[u8]) -> Result<Self, Error> {
        Self::import(sys::PRIVATE, curve, bytes)
    }

    /// Takes the wire bytes of a public key.
    pub fn from_public_bytes(curve: &str, bytes: &[u8]) -> Result<Self, Error> {
        Self::import(sys::PUBLIC, curve, bytes)
    }

    /// The curve's name: the NIST one of a binary curve.
    pub fn curve(&self) -> &'static str {
        // SAFETY: the result is a constant string.
        unsafe { text(sys::ncv_key_curve_name(&self.0)) }.unwrap_or_default()
    }

    /// The public half.
    pub fn public_key(&self) -> Self {
        let mut public = Self(sys::Key::ZERO);
        // SAFETY: references only.
        unsafe { sys::ncv_key_public(&mut public.0, &self.0) }.infallible();
        public
    }

    /// The wire bytes, private or public as the key is.
    pub fn to_bytes(&self) -> Bytes {
        let (options, mut report) = (options(None, None, Format::Raw as _), sys::Report::ZERO);
        // SAFETY: `len` is the capacity of `out`.
        Bytes::of(|out, len| unsafe {
            sys::ncv_key_write(out, len, &self.0, &options, &mut report)
        })
    }

    /// Writes a file. A passphrase encrypts PKCS#8, with a salt from the system's generator.
    pub fn write(
        &self,
        format: Format,
        passphrase: Option<&[u8]>,
    ) -> Result<Zeroizing<Vec<u8>>, Error> {
        let options = options(None, passphrase, format as _);
        let mut file = Zeroizing::new(vec![0; sys::OUTPUT_MAX_SIZE]);
        let (out, mut len) = (file.as_mut_ptr(), file.len());
        // SAFETY: `len` is the capacity of `out`, and the passphrase outlives the call.
        reported(|report| unsafe { sys::ncv_key_write(out, &mut len, &self.0, &options, report) })?;
        file.truncate(len);
        Ok(file)
    }
}
