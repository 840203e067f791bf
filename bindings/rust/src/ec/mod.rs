//! The binary curves: keys, key agreement, points and scalars.
//!
//! Numbers are big-endian and keep their leading zeros, and points are encoded as in SEC 1.
//! [`ecdsa`](crate::ecdsa) and [`ecsdsa`](crate::ecsdsa) sign with these keys.
//!
//! ```
//! use neoncurve::ec::{Curve, PublicKey, SecretKey};
//!
//! let alice = SecretKey::generate(Curve::k283(), &mut neoncurve::SystemRng)?;
//! let bob = SecretKey::generate(Curve::k283(), &mut neoncurve::SystemRng)?;
//! let received = PublicKey::from_bytes(Curve::k283(), &bob.public_key().to_compressed_bytes())?;
//! assert_eq!(alice.diffie_hellman(&received)?, bob.diffie_hellman(&alice.public_key())?);
//! # Ok::<(), neoncurve::Error>(())
//! ```

mod curve;
mod group;
mod keys;

pub use curve::Curve;
pub use group::{Point, Scalar};
pub use keys::{PublicKey, SecretKey};
