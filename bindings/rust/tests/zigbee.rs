//! ECMQV, ECQV and AES-MMO. The values are from the Zigbee specifications, annexes C.5 and C.6.

use hex_literal::hex;
use neoncurve::digest::{Digest, KeyInit, Mac};
use neoncurve::ec::{Curve, Point, PublicKey, SecretKey};
use neoncurve::hash::{AesMmo, Hmac};
use neoncurve::{Error, Hash, SystemRng, kdf};

use crate::Outcome;

#[test]
fn aes_mmo_matches_its_specification() -> Outcome {
    let digest = hex!("ae3a102a28d43ee0d4a09e22788b206c");
    assert_eq!(AesMmo::digest([0xc0]), digest);
    assert_eq!(Hash::AesMmo.digest(&[0xc0])?[..], digest);
    let key = hex!("404142434445464748494a4b4c4d4e4f");
    let tag = hex!("4512807bf94cb3400f0e2c25fb76e999");
    Hmac::<AesMmo>::new(&key.into()).chain_update([0xc0]).verify_slice(&tag)?;
    assert_eq!(Hash::AesMmo.hmac(&key, &[0xc0])?[..], tag);
    assert_eq!(Hash::AesMmo.digest(&vec![0; 1 << 29]), Err(Error::Length));
    Ok(())
}

#[test]
fn the_first_suite_gives_the_link_key() -> Outcome {
    let curve = Curve::k163();
    let secret = |bytes: [u8; 21]| SecretKey::from_bytes(curve, &bytes);
    let own = secret(hex!("01e9ddb5580cf72ece7f215f0ae594e48df3e7fee8"))?;
    let ephemeral = secret(hex!("0013d36de4b1ea8e22739c381370823f404bff8862"))?;
    let theirs = secret(hex!("03d48c7210ddbcc4fb2e5e7a0aa16a0db89540820b"))?.public_key();
    let ca = PublicKey::from_bytes(curve, &hex!("0200fde8a7f3d1084224962a4e7c54e69ac3f04da6b8"))?;
    let certificate = hex!(
        "03045fdfc8d85ffb8b3993cb72ddcaa55f00b3e87d6d"
        "0000000000000001 5445535453454341 01090006000000000000"
    );
    let point = PublicKey::from_bytes(curve, &certificate[..22])?;
    let peer = PublicKey::from_ecqv(&point, &ca, &AesMmo::digest(certificate))?;
    let mut keys = [0; 32];
    kdf::x963(&mut keys, Hash::AesMmo, &own.mqv(&ephemeral, &peer, &theirs)?, b"")?;
    assert_eq!(keys[16..], hex!("86d58aaa998e2faefaf9fef49606543a"));

    let other = SecretKey::generate(Curve::b163(), &mut SystemRng)?;
    assert_eq!(own.mqv(&other, &peer, &theirs), Err(Error::CurveMismatch));
    assert_eq!(PublicKey::from_ecqv(&point, &other.public_key(), &[1]), Err(Error::CurveMismatch));
    let opposite = PublicKey::try_from(&-Point::from(&point))?;
    assert_eq!(PublicKey::from_ecqv(&point, &opposite, &[1]), Err(Error::PublicKey));
    Ok(())
}
