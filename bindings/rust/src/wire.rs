//! A key or a point as its curve's name and its wire bytes, from which follow `Hash`, `serde` and
//! the conversions to and from key files.

use crate::{Bytes, Error, ec, fourq, schnorrq, x25519};

#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
pub(crate) trait Wire: Sized {
    fn curve_name(&self) -> &'static str;
    fn to_wire(&self) -> Bytes;
    /// A curve that the type cannot hold is [`Error::CurveMismatch`].
    fn from_wire(curve: &str, bytes: &[u8]) -> Result<Self, Error>;
}

macro_rules! wire {
    ($type:ty, |$own:ident| ($name:expr, $wire:expr), |$curve:ident, $bytes:ident| $make:expr) => {
        impl Wire for $type {
            fn curve_name(&self) -> &'static str {
                #[allow(unused_variables)]
                let $own = self;
                $name
            }

            fn to_wire(&self) -> Bytes {
                let $own = self;
                Bytes::copy_of(&$wire[..]).expect("every encoding fits")
            }

            fn from_wire($curve: &str, $bytes: &[u8]) -> Result<Self, Error> {
                $make
            }
        }
    };
}

const X25519: &str = "X25519";
const FOURQ: &str = "FourQ";

fn binary(curve: &str) -> Result<ec::Curve, Error> {
    ec::Curve::by_name(curve).ok_or(Error::CurveMismatch)
}

fn on<'a>(wanted: &str, curve: &str, bytes: &'a [u8]) -> Result<&'a [u8], Error> {
    curve.eq_ignore_ascii_case(wanted).then_some(bytes).ok_or(Error::CurveMismatch)
}

fn array(bytes: &[u8]) -> Result<&[u8; 32], Error> {
    bytes.try_into().map_err(|_| Error::Length)
}

wire!(ec::SecretKey, |key| (key.curve().name(), key.to_bytes()), |curve, bytes| {
    Self::from_bytes(binary(curve)?, bytes)
});
wire!(ec::PublicKey, |key| (key.curve().name(), key.to_bytes()), |curve, bytes| {
    Self::from_bytes(binary(curve)?, bytes)
});
// SEC 1 writes the identity as one zero byte.
wire!(
    ec::Point,
    |p| (p.curve().name(), p.to_bytes().as_deref().unwrap_or(&[0])),
    |curve, bytes| match bytes {
        [0] => Ok(Self::identity(binary(curve)?)),
        _ => Self::from_bytes(binary(curve)?, bytes),
    }
);
wire!(x25519::SecretKey, |key| (X25519, key.as_bytes()), |curve, bytes| {
    array(on(X25519, curve, bytes)?).map(Self::from_bytes)
});
wire!(x25519::PublicKey, |key| (X25519, key.as_bytes()), |curve, bytes| {
    array(on(X25519, curve, bytes)?).map(Self::from_bytes)
});
wire!(fourq::SecretKey, |key| (FOURQ, key.as_bytes()), |curve, bytes| {
    array(on(FOURQ, curve, bytes)?).map(Self::from_bytes)
});
wire!(fourq::PublicKey, |key| (FOURQ, key.as_bytes()), |curve, bytes| {
    Self::from_bytes(on(FOURQ, curve, bytes)?)
});
wire!(fourq::Point, |p| (FOURQ, p.to_bytes()), |curve, bytes| {
    Self::from_bytes(on(FOURQ, curve, bytes)?)
});
wire!(schnorrq::SigningKey, |key| (key.variant().name(), key.as_bytes()), |curve, bytes| {
    Ok(Self::from_bytes(schnorrq::Variant::by_name(curve)?, array(bytes)?))
});
wire!(schnorrq::VerifyingKey, |key| (key.variant().name(), key.to_bytes()), |curve, bytes| {
    Self::from_bytes(schnorrq::Variant::by_name(curve)?, array(bytes)?)
});

macro_rules! hashable {
    ($($type:ty),+) => {$(
        impl core::hash::Hash for $type {
            fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
                (self.curve_name(), &self.to_wire()[..]).hash(state);
            }
        }
    )+};
}

hashable!(ec::PublicKey, ec::Point, fourq::Point, schnorrq::VerifyingKey);

#[cfg(feature = "serde")]
mod with_serde {
    use alloc::string::String;

    use serdect::serde::{Deserialize, Deserializer, Serialize, Serializer, de};
    use serdect::slice::HexLowerOrBin;

    use super::{Wire, ec, fourq, schnorrq, x25519};

    macro_rules! serializable {
        ($($type:ty),+) => {$(
            /// A pair of the curve's name and the wire bytes, which are hex in text formats.
            impl Serialize for $type {
                fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    let bytes = HexLowerOrBin::from(&self.to_wire()[..]);
                    (self.curve_name(), bytes).serialize(serializer)
                }
            }

            /// It checks what `from_bytes` checks.
            impl<'de> Deserialize<'de> for $type {
                fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    let (curve, bytes) = <(String, HexLowerOrBin)>::deserialize(deserializer)?;
                    Self::from_wire(&curve, bytes.as_ref()).map_err(de::Error::custom)
                }
            }
        )+};
    }

    serializable!(ec::PublicKey, ec::Point, x25519::PublicKey);
    serializable!(fourq::PublicKey, fourq::Point, schnorrq::VerifyingKey);
}
