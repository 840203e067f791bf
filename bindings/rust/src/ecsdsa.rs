//! Schnorr signatures on the binary curves: EC-SDSA of ISO/IEC 14888-3.
//!
//! The hash must be SHA-2: with SHA-1, `try_sign` and `verify` fail and `sign` panics.
//!
//! ```
//! use neoncurve::ec::{Curve, SecretKey};
//! use neoncurve::signature::{Keypair, Signer, Verifier};
//!
//! let secret = SecretKey::generate(Curve::k283(), &mut neoncurve::SystemRng)?;
//! let key = neoncurve::ecsdsa::SigningKey::new(secret, neoncurve::Hash::Sha256);
//! key.verifying_key().verify(b"message", &key.sign(b"message"))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::ec::{PublicKey, SecretKey};
use crate::{Bytes, Error, Hash, sys};

binary_signatures!(ncv_ecsdsa_sign, ncv_ecsdsa_sign_hedged, ncv_ecsdsa_verify);
