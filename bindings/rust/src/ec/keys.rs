use core::{fmt, ptr};

use rand_core::TryCryptoRng;

use super::Curve;
use crate::sys::{NCV_COMPRESSED as COMPRESSED, NCV_UNCOMPRESSED as UNCOMPRESSED};
use crate::{Bytes, Error, random, sys};

/// A scalar from 1 to the order less 1, and its curve.
#[derive(Clone)]
pub struct SecretKey(pub(crate) sys::ncv_ec_secret);

secret!(SecretKey: 0);

impl SecretKey {
    /// Draws a key.
    pub fn generate<R: TryCryptoRng + ?Sized>(curve: Curve, rng: &mut R) -> Result<Self, Error> {
        let mut key = Self(sys::ncv_ec_secret::ZERO);
        // SAFETY: the public key is optional.
        random::lend(rng, |rng| unsafe {
            sys::ncv_ec_keygen(ptr::null_mut(), &mut key.0, curve.0, rng)
        })
        .check()?;
        Ok(key)
    }

    /// Reads a scalar of the order's length or the field's.
    pub fn from_bytes(curve: Curve, bytes: &[u8]) -> Result<Self, Error> {
        let mut key = Self(sys::ncv_ec_secret::ZERO);
        // SAFETY: the library checks the length.
        unsafe { sys::ncv_ec_secret_import(&mut key.0, curve.0, bytes.as_ptr(), bytes.len()) }
            .check()?;
        Ok(key)
    }

    /// The scalar, at the order's length.
    pub fn to_bytes(&self) -> Bytes {
        // SAFETY: `len` is the capacity of `out`.
        Bytes::of(|out, len| unsafe { sys::ncv_ec_secret_export(out, len, &self.0) })
    }

    /// The key's curve.
    pub fn curve(&self) -> Curve {
        // SAFETY: references only.
        Curve(unsafe { sys::ncv_ec_secret_curve(&self.0) })
    }

    /// Computes the public key.
    pub fn public_key(&self) -> PublicKey {
        let mut key = sys::ncv_ec_public::ZERO;
        // SAFETY: references only.
        unsafe { sys::ncv_ec_public_from_secret(&mut key, &self.0) }.infallible();
        PublicKey(key)
    }

    /// The shared x coordinate, as in SEC 1 and OpenSSL. Pass it through [`kdf`](crate::kdf).
    pub fn diffie_hellman(&self, peer: &PublicKey) -> Result<Bytes, Error> {
        // SAFETY: `len` is the capacity of `out`.
        Bytes::fill(|out, len| unsafe { sys::ncv_ecdh(out, len, &self.0, &peer.0) })
    }

    /// The same in the cofactor form of NIST SP 800-56A.
    pub fn diffie_hellman_cofactor(&self, peer: &PublicKey) -> Result<Bytes, Error> {
        // SAFETY: `len` is the capacity of `out`.
        Bytes::fill(|out, len| unsafe { sys::ncv_ecdh_cofactor(out, len, &self.0, &peer.0) })
    }

    /// The shared x coordinate by ECMQV (SEC 1), with the cofactor. Each side has a long-term key
    /// and an ephemeral one, which serves once. A result at infinity is [`Error::PublicKey`].
    pub fn mqv(
        &self,
        ephemeral: &Self,
        peer: &PublicKey,
        peer_ephemeral: &PublicKey,
    ) -> Result<Bytes, Error> {
        // SAFETY: `len` is the capacity of `out`.
        Bytes::fill(|out, len| unsafe {
            sys::ncv_ecmqv(out, len, &self.0, &ephemeral.0, &peer.0, &peer_ephemeral.0)
        })
    }
}

/// A point that has been checked to have the generator's order, and its curve.
#[derive(Clone, Copy)]
pub struct PublicKey(pub(crate) sys::ncv_ec_public);

impl PublicKey {
    /// Reads and validates a compressed or uncompressed point.
    pub fn from_bytes(curve: Curve, bytes: &[u8]) -> Result<Self, Error> {
        let mut key = sys::ncv_ec_public::ZERO;
        // SAFETY: the library checks the length.
        unsafe { sys::ncv_ec_public_import(&mut key, curve.0, bytes.as_ptr(), bytes.len()) }
            .check()?;
        Ok(Self(key))
    }

    /// Validates two coordinates of [`Curve::field_size`] bytes each.
    pub fn from_coordinates(curve: Curve, x: &[u8], y: &[u8]) -> Result<Self, Error> {
        if x.len() != curve.field_size() || y.len() != x.len() {
            return Err(Error::Length);
        }
        Self::from_bytes(curve, &Bytes::joined(&[&[4], x, y])?)
    }

    /// The key of an ECQV certificate (SEC 4), from its point and the digest of all of it.
    ///
    /// A forged certificate gives a key too. Trust the holder only once it has used the key.
    pub fn from_ecqv(point: &Self, authority: &Self, digest: &[u8]) -> Result<Self, Error> {
        let (mut key, at) = (sys::ncv_ec_public::ZERO, digest.as_ptr());
        // SAFETY: the length is the slice's.
        unsafe { sys::ncv_ecqv_public(&mut key, &point.0, &authority.0, at, digest.len()) }
            .check()?;
        Ok(Self(key))
    }

    /// `04 || x || y`.
    pub fn to_bytes(&self) -> Bytes {
        // SAFETY: `len` is the capacity of `out`.
        Bytes::of(|out, len| unsafe { sys::ncv_ec_public_export(out, len, &self.0, UNCOMPRESSED) })
    }

    /// `02 || x` or `03 || x`.
    pub fn to_compressed_bytes(&self) -> Bytes {
        // SAFETY: `len` is the capacity of `out`.
        Bytes::of(|out, len| unsafe { sys::ncv_ec_public_export(out, len, &self.0, COMPRESSED) })
    }

    /// The key's curve.
    pub fn curve(&self) -> Curve {
        // SAFETY: references only.
        Curve(unsafe { sys::ncv_ec_public_curve(&self.0) })
    }
}

impl PartialEq for PublicKey {
    fn eq(&self, other: &Self) -> bool {
        self.curve() == other.curve() && self.to_bytes() == other.to_bytes()
    }
}

impl Eq for PublicKey {}

impl fmt::Debug for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PublicKey({:?}, {:02x?})", self.curve(), &self.to_bytes()[..])
    }
}
