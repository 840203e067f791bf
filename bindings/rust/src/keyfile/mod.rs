//! Key files of every family, as the `neoncurve` command reads and writes them.
//!
//! A [`Key`] converts between a file and the other modules' keys, by `TryFrom`. Where no option is
//! needed, those have `from_pem` and `to_pem` too.
//!
//! ```
//! use neoncurve::ec::{Curve, SecretKey};
//! use neoncurve::keyfile::{Format, Key};
//!
//! let secret = SecretKey::generate(Curve::k283(), &mut neoncurve::SystemRng)?;
//! assert_eq!(SecretKey::from_pem(secret.to_pem()?)?.public_key(), secret.public_key());
//!
//! let locked = Key::try_from(&secret)?.write(Format::Pem, Some(b"words"))?;
//! let opened = SecretKey::try_from(&Key::read_private(&locked, None, Some(b"words"))?)?;
//! assert_eq!(opened.public_key(), secret.public_key());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod typed;

use alloc::ffi::CString;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::ffi::CStr;
use core::{fmt, ptr};

use zeroize::Zeroizing;

use crate::Bytes;
use crate::error::Status;
use crate::sys::{self, ncv_key_kind, text};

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

fn reported(call: impl FnOnce(&mut sys::ncv_key_report) -> Status) -> Result<(), Error> {
    let mut report = sys::ncv_key_report::ZERO;
    call(&mut report).check().map_err(|kind| {
        // SAFETY: the text is copied while the report lasts.
        let message = unsafe { text(sys::ncv_key_report_text(&report, sys::NCV_REPORT_MESSAGE)) };
        let mut message = String::from(message.unwrap_or_default());
        // SAFETY: references only.
        message += match unsafe { sys::ncv_key_report_need(&report) } {
            sys::NCV_NEED_FORMAT => " (Key::read_private_as and Key::read_public_as take one)",
            sys::NCV_NEED_CURVE => " (Key::read_private and Key::read_public take one)",
            sys::NCV_NEED_PASSPHRASE => " (Key::read_private takes one)",
            _ => "",
        };
        Error { kind, message }
    })
}

fn c_name(curve: &str) -> Result<CString, Error> {
    CString::new(curve).map_err(|_| Error {
        kind: crate::Error::Argument,
        message: "a curve's name cannot hold a NUL character".into(),
    })
}

fn options(
    curve: Option<&CStr>,
    passphrase: Option<&[u8]>,
    format: Option<Format>,
) -> sys::ncv_key_options {
    sys::ncv_key_options {
        curve: curve.map_or(ptr::null(), CStr::as_ptr),
        passphrase: passphrase.map_or(ptr::null(), <[u8]>::as_ptr),
        passphrase_len: passphrase.map_or(0, <[u8]>::len),
        rng: ptr::null(),
        format: format.map_or(sys::NCV_FORMAT_AUTO, |format| format as _),
        flags: 0,
        iterations: 0,
        reserved: [0; 9],
    }
}

/// The names of the curves that have keys.
pub fn curves() -> impl Iterator<Item = &'static str> {
    // SAFETY: the result is NULL or a constant string.
    (0..).map_while(|index| unsafe { text(sys::ncv_key_curve_name_at(index)) })
}

/// How a file encodes a key.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Format {
    /// PKCS#8 or SubjectPublicKeyInfo as text.
    Pem = sys::NCV_FORMAT_PEM as isize,
    /// The same as binary.
    Der = sys::NCV_FORMAT_DER as isize,
    /// The wire bytes as a line of hex.
    Hex = sys::NCV_FORMAT_HEX as isize,
    /// The wire bytes as a line of base64.
    Base64 = sys::NCV_FORMAT_BASE64 as isize,
    /// The wire bytes.
    Raw = sys::NCV_FORMAT_RAW as isize,
    /// A JSON Web Key, for X25519.
    Jwk = sys::NCV_FORMAT_JWK as isize,
    /// Qubic's letters, for SchnorrQ-K12: an identity, or a seed, which can only be read.
    Qubic = sys::NCV_FORMAT_QUBIC as isize,
}

/// A validated private or public key on any curve.
///
/// Curves are named in any case: as [`curves`] names them, or by a binary curve's SEC name.
#[derive(Clone)]
pub struct Key(sys::ncv_key);

secret!(Key: 0);

impl Key {
    fn read(
        kind: ncv_key_kind,
        format: Option<Format>,
        file: &[u8],
        curve: Option<&str>,
        passphrase: Option<&[u8]>,
    ) -> Result<Self, Error> {
        let curve = curve.map(c_name).transpose()?;
        let options = options(curve.as_deref(), passphrase, format);
        // SAFETY: any length is allowed.
        let mut scratch = vec![0u8; unsafe { sys::ncv_key_scratch_size(file.len()) }];
        let (room, room_len) = (scratch.as_mut_ptr().cast(), scratch.len());
        let mut key = Self(sys::ncv_key::ZERO);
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

    fn import(kind: ncv_key_kind, curve: &str, bytes: &[u8]) -> Result<Self, Error> {
        let (curve, mut key) = (c_name(curve)?, Self(sys::ncv_key::ZERO));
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
        Self::read(sys::NCV_KEY_PRIVATE, None, file, curve, passphrase)
    }

    /// The same in one format, which settles a file that could be read in two ways.
    pub fn read_private_as(
        format: Format,
        file: &[u8],
        curve: Option<&str>,
        passphrase: Option<&[u8]>,
    ) -> Result<Self, Error> {
        Self::read(sys::NCV_KEY_PRIVATE, Some(format), file, curve, passphrase)
    }

    /// Reads a public key or a certificate in the same way.
    pub fn read_public(file: &[u8], curve: Option<&str>) -> Result<Self, Error> {
        Self::read(sys::NCV_KEY_PUBLIC, None, file, curve, None)
    }

    /// The same in one format.
    pub fn read_public_as(format: Format, file: &[u8], curve: Option<&str>) -> Result<Self, Error> {
        Self::read(sys::NCV_KEY_PUBLIC, Some(format), file, curve, None)
    }

    /// Takes the wire bytes of a private key.
    pub fn from_private_bytes(curve: &str, bytes: &[u8]) -> Result<Self, Error> {
        Self::import(sys::NCV_KEY_PRIVATE, curve, bytes)
    }

    /// Takes the wire bytes of a public key.
    pub fn from_public_bytes(curve: &str, bytes: &[u8]) -> Result<Self, Error> {
        Self::import(sys::NCV_KEY_PUBLIC, curve, bytes)
    }

    /// The curve's name: the NIST one of a binary curve.
    pub fn curve(&self) -> &'static str {
        // SAFETY: the result is a constant string.
        unsafe { text(sys::ncv_key_curve_name(&self.0)) }.unwrap_or_default()
    }

    /// Whether it has a private half.
    pub fn is_private(&self) -> bool {
        // SAFETY: references only.
        unsafe { sys::ncv_key_get_kind(&self.0) == sys::NCV_KEY_PRIVATE }
    }

    /// The public half.
    pub fn public_key(&self) -> Self {
        let mut public = Self(sys::ncv_key::ZERO);
        // SAFETY: references only.
        unsafe { sys::ncv_key_public(&mut public.0, &self.0) }.infallible();
        public
    }

    /// The wire bytes, private or public as the key is.
    pub fn to_bytes(&self) -> Bytes {
        let (options, mut report) =
            (options(None, None, Some(Format::Raw)), sys::ncv_key_report::ZERO);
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
        self.write_with(options(None, passphrase, Some(format)))
    }

    /// Writes a binary curve's private key as SEC 1's "EC PRIVATE KEY", in PEM or DER.
    pub fn write_sec1(&self, format: Format) -> Result<Zeroizing<Vec<u8>>, Error> {
        let plain = options(None, None, Some(format));
        self.write_with(sys::ncv_key_options { flags: sys::NCV_KEY_SEC1, ..plain })
    }

    fn write_with(&self, options: sys::ncv_key_options) -> Result<Zeroizing<Vec<u8>>, Error> {
        let mut file = Zeroizing::new(vec![0; sys::NCV_KEY_OUTPUT_MAX_SIZE as usize]);
        let (out, mut len) = (file.as_mut_ptr(), file.len());
        // SAFETY: `len` is the capacity of `out`, and the passphrase outlives the call.
        reported(|report| unsafe { sys::ncv_key_write(out, &mut len, &self.0, &options, report) })?;
        file.truncate(len);
        Ok(file)
    }
}
