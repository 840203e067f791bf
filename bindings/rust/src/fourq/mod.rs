//! FourQ: key agreement, points and scalars, byte for byte as in FourQlib.
//!
//! Numbers are little-endian. An encoded point has 32 bytes, or 64 uncompressed.
//!
//! ```
//! use neoncurve::{SystemRng, fourq::SecretKey};
//!
//! let (alice, bob) = (SecretKey::generate(&mut SystemRng)?, SecretKey::generate(&mut SystemRng)?);
//! let shared = alice.diffie_hellman(&bob.public_key())?;
//! assert_eq!(shared.as_bytes(), bob.diffie_hellman(&alice.public_key())?.as_bytes());
//! # Ok::<(), neoncurve::Error>(())
//! ```

mod group;
mod keys;

pub use crate::SharedSecret;
pub use group::{Input, Point, Scalar, mul_batch, mul_batch_each};
pub use keys::{PublicKey, SecretKey};
