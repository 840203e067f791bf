//! A user's program. Its answers are RFC 7748's and RFC 6979's.

use neoncurve::signature::Signer;
use neoncurve::{Hash, ec, ecdsa, x25519};

fn bytes<const N: usize>(hex: &str) -> [u8; N] {
    std::array::from_fn(|i| u8::from_str_radix(&hex[2 * i..][..2], 16).unwrap())
}

fn main() -> Result<(), neoncurve::Error> {
    let secret = bytes("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a");
    let peer = bytes("de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f");
    let shared: [u8; 32] = *x25519::SecretKey::from_bytes(&secret)
        .diffie_hellman(&x25519::PublicKey::from_bytes(&peer))?
        .as_bytes();
    assert_eq!(shared, bytes("4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742"));

    let scalar: [u8; 21] = bytes("009a4d6792295a7f730fc3f2b49cbc0f62e862272f");
    let key = ec::SecretKey::from_bytes(ec::Curve::k163(), &scalar)?;
    let signature = ecdsa::SigningKey::new(key, Hash::Sha256).sign(b"sample");
    let s: [u8; 21] = bytes("01313a2e03f5412ddb296a22e2c455335545672d9f");
    assert_eq!(signature.as_bytes()[21..], s);
    println!("known answers match");
    Ok(())
}
