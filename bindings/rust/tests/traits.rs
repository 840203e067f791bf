//! The traits that RustCrypto's users expect, and the conversions between the crate's types.

use std::collections::HashSet;

use hex_literal::hex;
use neoncurve::digest::{Digest, KeyInit, Mac};
use neoncurve::ec::{self, Curve};
use neoncurve::hash::{Hmac, Kt128, Sha1, Sha224, Sha256, Sha384, Sha512};
use neoncurve::keyfile::{self, Format, Key};
use neoncurve::schnorrq::{self, Variant};
use neoncurve::signature::hazmat::{PrehashSigner, PrehashVerifier, RandomizedPrehashSigner};
use neoncurve::signature::{DigestSigner, DigestVerifier, Keypair, RandomizedDigestSigner};
use neoncurve::signature::{Signer, Verifier};
use neoncurve::zeroize::Zeroize;
use neoncurve::{Error, Hash, SystemRng, ecdsa, ecsdsa, fourq, x25519};

use crate::{BrokenRng, Outcome, k163_key};

#[test]
fn hashes_and_hmac_match_their_standards() -> Outcome {
    assert_eq!(Sha1::digest(b"abc")[..8], hex!("a9993e364706816a"));
    assert_eq!(Sha224::digest(b"abc")[..8], hex!("23097d223405d822"));
    assert_eq!(Sha384::digest(b"abc")[..8], hex!("cb00753f45a35e8b"));
    assert_eq!(Sha512::digest(b"abc")[..8], hex!("ddaf35a193617aba"));
    let mut hash = Sha256::new().chain_update(b"a").chain_update(b"bc");
    assert_eq!(hash.finalize_reset()[..8], hex!("ba7816bf8f01cfea"));
    assert_eq!(hash.finalize()[..8], hex!("e3b0c44298fc1c14"));
    let mut long = [0; 64];
    Kt128::new().finalize_xof_into(&mut long);
    assert_eq!(long[56..], hex!("ff38508139eb0a71")); // RFC 9861

    // RFC 4231, case 2
    let mac =
        Hmac::<Sha256>::new_from_slice(b"Jefe")?.chain_update(b"what do ya want for nothing?");
    let tag = hex!("5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843");
    mac.clone().verify_slice(&tag)?;
    assert!(mac.chain_update(b"!").verify_slice(&tag).is_err());
    Ok(())
}

#[test]
fn ecdsa_signs_digests_as_it_signs_messages() -> Outcome {
    let key = ecdsa::SigningKey::new(k163_key(), Hash::Sha256);
    let (public, plain, digest) = (key.verifying_key(), key.sign(b"m"), Sha256::digest(b"m"));
    let feed = |text: &'static [u8]| {
        move |hash: &mut Sha256| {
            hash.update(text);
            Ok(())
        }
    };
    assert_eq!(key.try_sign_digest(feed(b"m"))?, plain);
    public.verify_digest(feed(b"m"), &plain)?;
    assert!(public.verify_digest(feed(b"n"), &plain).is_err());
    for hedged in [
        key.sign_prehash_with_rng(&mut SystemRng, &digest)?,
        key.try_sign_digest_with_rng(&mut SystemRng, feed(b"m"))?,
    ] {
        assert_ne!(hedged, plain);
        public.verify(b"m", &hedged)?;
    }
    assert!(key.sign_prehash_with_rng(&mut BrokenRng, &digest).is_err());
    assert!(key.sign_prehash(&[]).is_err());
    Ok(())
}

#[test]
fn a_precomputed_key_gives_the_same_verdicts_after_moves_and_clones() -> Outcome {
    macro_rules! check {
        ($key:expr) => {{
            let (key, fast) = ($key, Box::new($key.verifying_key().precompute()).clone());
            let _reuse = vec![0xa5u8; 20_000]; // Of a table that was freed too soon.
            let signature = key.sign(b"m");
            std::thread::scope(|scope| scope.spawn(|| fast.verify(b"m", &signature)).join())
                .unwrap()?;
            assert!(fast.verify(b"n", &signature).is_err());
            assert_eq!(fast.key(), &key.verifying_key());
            (fast, signature)
        }};
    }
    let (fast, signature) = check!(ecdsa::SigningKey::new(k163_key(), Hash::Sha256));
    fast.verify_prehash(&Sha256::digest(b"m"), &signature)?;
    let feed = |hash: &mut Sha256| {
        hash.update(b"m");
        Ok(())
    };
    fast.verify_digest(feed, &signature)?;
    check!(ecsdsa::SigningKey::new(k163_key(), Hash::Sha256));
    check!(schnorrq::SigningKey::from_bytes(Variant::Sha512, &[1; 32]));
    check!(schnorrq::SigningKey::from_bytes(Variant::Kt128, &[1; 32]));
    Ok(())
}

#[test]
fn public_keys_and_points_compare_and_hash_by_value() -> Outcome {
    let (g, h) = (ec::Point::generator(Curve::k163()), fourq::Point::generator());
    let other = ec::Point::identity(Curve::b163());
    assert_eq!(HashSet::from([&g + &g - &g, &g - &g, other, g]).len(), 3);
    assert_eq!(HashSet::from([&h + &h - &h, &h - &h, h]).len(), 2);
    let public = k163_key().public_key();
    let copy = ec::PublicKey::from_bytes(Curve::k163(), &public.to_compressed_bytes())?;
    let keys = [(public, Hash::Sha1), (copy, Hash::Sha1), (copy, Hash::Sha256)];
    assert_eq!(HashSet::from(keys.map(|(key, hash)| ecdsa::VerifyingKey::new(key, hash))).len(), 2);
    let key = schnorrq::SigningKey::from_bytes(Variant::Kt128, &[1; 32]).verifying_key();
    let read = |variant| schnorrq::VerifyingKey::from_bytes(variant, &key.to_bytes());
    assert_eq!(HashSet::from([key, read(Variant::Kt128)?, read(Variant::Sha512)?]).len(), 2);
    Ok(())
}

#[test]
fn a_zeroized_key_is_gone() {
    let mut key = x25519::SecretKey::from_bytes(&[1; 32]);
    key.zeroize();
    assert_eq!(key.as_bytes(), &[0; 32]);
    let mut key = ecdsa::SigningKey::new(k163_key(), Hash::Sha256);
    key.zeroize();
    assert!(key.try_sign(b"m").is_err());
    let mut key = schnorrq::SigningKey::from_bytes(Variant::Sha512, &[1; 32]);
    key.zeroize();
    assert!(key.try_sign(b"m").is_err() && key.as_bytes() == &[0; 32]);
}

#[test]
fn typed_keys_go_to_pem_and_back_as_their_own_type_only() -> Outcome {
    macro_rules! check {
        ($private:ty, $public:ty, $key:expr, $half:ident) => {{
            let (key, public) = ($key, $key.$half().to_pem()?);
            assert_eq!(<$private>::from_pem(key.to_pem()?)?.$half(), key.$half());
            assert_eq!(<$public>::from_pem(&public)?, key.$half());
            assert_eq!(<$public>::try_from(&Key::try_from(&key)?)?, key.$half());
            assert!(<$private>::from_pem(&public).is_err());
            assert!(<$private>::try_from(&Key::try_from(&key.$half())?).is_err());
            key.to_pem()?
        }};
    }
    check!(ec::SecretKey, ec::PublicKey, k163_key(), public_key);
    check!(
        x25519::SecretKey,
        x25519::PublicKey,
        x25519::SecretKey::from_bytes(&[8; 32]),
        public_key
    );
    check!(fourq::SecretKey, fourq::PublicKey, fourq::SecretKey::from_bytes(&[1; 32]), public_key);
    for variant in [Variant::Sha512, Variant::Kt128] {
        let key = || schnorrq::SigningKey::from_bytes(variant, &[1; 32]);
        let pem = check!(schnorrq::SigningKey, schnorrq::VerifyingKey, key(), verifying_key);
        let error = fourq::SecretKey::from_pem(&pem).unwrap_err();
        assert_eq!(error.kind(), Error::CurveMismatch);
        assert!(error.to_string().contains("SchnorrQ"), "{error}");
    }
    assert_eq!(keyfile::curves().count(), Curve::all().count() + 4);
    Ok(())
}

#[test]
fn sec1_is_written_and_a_format_can_be_named() -> Outcome {
    let key = Key::try_from(&k163_key())?;
    let pem = key.write_sec1(Format::Pem)?;
    assert!(pem.starts_with(b"-----BEGIN EC PRIVATE KEY-----\n"));
    assert_eq!(ec::SecretKey::from_pem(&*pem)?.to_bytes(), key.to_bytes());
    assert!(key.public_key().write_sec1(Format::Der).is_err());

    // As text these 32 bytes are the hex of half a key.
    let (file, curve) = ([b'7'; 32], Some("X25519"));
    let error = Key::read_private(&file, curve, None).unwrap_err();
    assert!(error.to_string().contains("read_private_as"), "{error}");
    assert_eq!(Key::read_private_as(Format::Raw, &file, curve, None)?.to_bytes()[..], file);
    assert_eq!(Key::read_public_as(Format::Raw, &file, curve)?.to_bytes()[..], file);
    Ok(())
}

#[test]
fn from_pem_names_the_call_that_takes_what_is_missing() -> Outcome {
    let key = Key::try_from(&k163_key())?;
    for file in [key.write(Format::Pem, Some(b"words"))?, key.write(Format::Hex, None)?] {
        let error = ec::SecretKey::from_pem(&*file).unwrap_err();
        assert!(error.to_string().contains("(Key::read_private "), "{error}");
    }
    Ok(())
}

/// Users store these texts, so they never change.
#[cfg(feature = "serde")]
#[test]
fn serde_writes_the_curve_and_checks_what_it_reads() -> Outcome {
    use serde_json::{from_str, to_string};
    macro_rules! check {
        ($type:ty, $value:expr, $curve:expr, $hex:expr) => {
            let text = format!(r#"["{}","{}"]"#, $curve, $hex);
            assert_eq!(to_string(&$value)?, text);
            assert_eq!(from_str::<$type>(&text)?, $value);
            assert!(from_str::<$type>(&text.replace($curve, "P-256")).is_err());
            assert!(from_str::<$type>(&text.replace("\"]", "00\"]")).is_err());
        };
    }
    let point = "04079aee090db05ec252d5cb4452f356be198a4ff96f\
                 0782e29634ddc9a31ef40386e896baa18b53afa5a3"; // RFC 6979, A.2.8
    let public = k163_key().public_key();
    check!(ec::PublicKey, public, "K-163", point);
    check!(ec::Point, ec::Point::from(&public), "K-163", point);
    check!(ec::Point, ec::Point::identity(Curve::b233()), "B-233", "00");
    assert!(from_str::<ec::PublicKey>(&format!(r#"["B-163","{point}"]"#)).is_err());

    let point = "f3935f73f3ee4a3373d549b0225bae239b5be61501186927fa9ba856137d47c1";
    let key = schnorrq::SigningKey::from_bytes(Variant::Sha512, &[0xff; 32]).verifying_key();
    let bytes = key.to_bytes();
    check!(schnorrq::VerifyingKey, key, "SchnorrQ", point);
    check!(fourq::Point, fourq::Point::from_bytes(&bytes)?, "FourQ", point);
    check!(fourq::PublicKey, fourq::PublicKey::Compressed(bytes), "FourQ", point);
    check!(x25519::PublicKey, x25519::PublicKey::from_bytes(&bytes), "X25519", point);
    Ok(())
}
