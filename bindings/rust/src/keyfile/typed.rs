//! The other modules' keys, to and from a [`Key`] and PEM.

use alloc::format;
use alloc::string::String;

use zeroize::Zeroizing;

use super::{Error, Format, Key};
use crate::wire::Wire;
use crate::{ec, fourq, schnorrq, x25519};

fn typed<T: Wire>(key: &Key, name: &str) -> Result<T, Error> {
    T::from_wire(key.curve(), &key.to_bytes()).map_err(|kind| Error {
        kind,
        message: format!("this key is on {}, and so is no {name}", key.curve()),
    })
}

fn pem(key: &Key) -> Result<Zeroizing<String>, Error> {
    let mut file = key.write(Format::Pem, None)?;
    Ok(Zeroizing::new(String::from_utf8(core::mem::take(&mut file)).expect("PEM is ASCII")))
}

macro_rules! key_pair {
    ($private:ty, $public:ty) => {
        impl TryFrom<&$private> for Key {
            type Error = Error;
            fn try_from(key: &$private) -> Result<Self, Error> {
                Self::from_private_bytes(key.curve_name(), &key.to_wire())
            }
        }

        impl TryFrom<&$public> for Key {
            type Error = Error;
            fn try_from(key: &$public) -> Result<Self, Error> {
                Self::from_public_bytes(key.curve_name(), &key.to_wire())
            }
        }

        impl TryFrom<&Key> for $private {
            type Error = Error;
            fn try_from(key: &Key) -> Result<Self, Error> {
                if !key.is_private() {
                    let message = "this is a public key, but a private key is needed".into();
                    return Err(Error { kind: crate::Error::SecretKey, message });
                }
                typed(key, stringify!($private))
            }
        }

        /// A private key gives its public half.
        impl TryFrom<&Key> for $public {
            type Error = Error;
            fn try_from(key: &Key) -> Result<Self, Error> {
                typed(&key.public_key(), stringify!($public))
            }
        }

        impl $private {
            /// Reads a key file that names its curve. [`Key`] has passphrases and other options.
            pub fn from_pem(file: impl AsRef<[u8]>) -> Result<Self, Error> {
                Self::try_from(&Key::read_private(file.as_ref(), None, None)?)
            }

            /// Writes PKCS#8, not encrypted.
            pub fn to_pem(&self) -> Result<Zeroizing<String>, Error> {
                pem(&Key::try_from(self)?)
            }
        }

        impl $public {
            /// Reads a key file or a certificate that names its curve.
            pub fn from_pem(file: impl AsRef<[u8]>) -> Result<Self, Error> {
                Self::try_from(&Key::read_public(file.as_ref(), None)?)
            }

            /// Writes a SubjectPublicKeyInfo.
            pub fn to_pem(&self) -> Result<String, Error> {
                Ok(pem(&Key::try_from(self)?)?.as_str().into())
            }
        }
    };
}

key_pair!(ec::SecretKey, ec::PublicKey);
key_pair!(x25519::SecretKey, x25519::PublicKey);
key_pair!(fourq::SecretKey, fourq::PublicKey);
key_pair!(schnorrq::SigningKey, schnorrq::VerifyingKey);
