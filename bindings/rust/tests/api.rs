//! What the crate adds to the C library: arguments in the right places, errors and traits. Expected
//! values are from the RFCs, the GCM specification and FourQlib.

mod traits;
mod zigbee;

use std::fmt::Debug;

use hex_literal::hex;
use neoncurve::aead::{Aead, AeadInOut, KeyInit, Payload, consts, inout::InOutBuf};
use neoncurve::ec::{self, Curve};
use neoncurve::keyfile::{Format, Key};
use neoncurve::rand_core::{TryCryptoRng, TryRng};
use neoncurve::signature::hazmat::{PrehashSigner, PrehashVerifier};
use neoncurve::signature::{Keypair, RandomizedSigner, SignatureEncoding, Signer, Verifier};
use neoncurve::zeroize::ZeroizeOnDrop;
use neoncurve::{
    Error, Hash, SystemRng, ecdsa, ecsdsa, fourq, gcm, gf2m, kdf, poly, qubic, schnorrq, x25519,
};

type Outcome = Result<(), Box<dyn std::error::Error>>;

/// RFC 6979, A.2.8.
fn k163_key() -> ec::SecretKey {
    let scalar = hex!("009a4d6792295a7f730fc3f2b49cbc0f62e862272f");
    ec::SecretKey::from_bytes(Curve::k163(), &scalar).unwrap()
}

struct BrokenRng;

impl TryRng for BrokenRng {
    type Error = std::fmt::Error;
    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        Err(std::fmt::Error)
    }
    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        Err(std::fmt::Error)
    }
    fn try_fill_bytes(&mut self, _: &mut [u8]) -> Result<(), Self::Error> {
        Err(std::fmt::Error)
    }
}

impl TryCryptoRng for BrokenRng {}

#[test]
fn tuned_code_is_built_and_chosen() {
    #[cfg(target_arch = "x86_64")]
    assert!(neoncurve::backend() != "portable" || !is_x86_feature_detected!("avx2"));
    #[cfg(target_arch = "aarch64")]
    assert_eq!(neoncurve::backend() == "neon", !std::arch::is_aarch64_feature_detected!("pmull"));
}

#[test]
fn x25519_matches_rfc_7748_and_refuses_small_order() -> Outcome {
    let key = x25519::SecretKey::from_bytes(&hex!(
        "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a"
    ));
    let public = hex!("8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a");
    assert_eq!(key.public_key().as_bytes(), &public);
    let zero = x25519::PublicKey::from_bytes(&[0; 32]);
    assert_eq!(key.diffie_hellman(&zero).unwrap_err(), Error::PublicKey);
    Ok(())
}

#[test]
fn ecdh_keeps_leading_zeros_and_has_a_cofactor_form() -> Outcome {
    let (key, curve) = (k163_key(), Curve::k163());
    let peer = |k| ec::SecretKey::try_from(&ec::Scalar::reduce(curve, &[k])).unwrap().public_key();
    assert_eq!(
        key.diffie_hellman(&peer(3))?[..],
        hex!("0021cc989a0ac61ad7c94c9cc68f83133a28d4322e")
    );
    assert_eq!(key.diffie_hellman_cofactor(&peer(3))?, key.diffie_hellman(&peer(6))?);
    let other = ec::SecretKey::generate(Curve::b163(), &mut SystemRng)?.public_key();
    assert_eq!(key.diffie_hellman(&other), Err(Error::CurveMismatch));
    Ok(())
}

#[test]
fn ecdsa_matches_rfc_6979() -> Outcome {
    let key = ecdsa::SigningKey::new(k163_key(), Hash::Sha256);
    let signature = key.sign(b"sample");
    let wire = hex!(
        "0113a63990598a3828c407c0f4d2438d990df99a7f 01313a2e03f5412ddb296a22e2c455335545672d9f"
    );
    assert_eq!(signature.to_vec(), wire);
    let digest = hex!("af2bdbe1aa9b6ec1e2ade1d694f41fc71a831d0268e9891562113d8a62add1bf");
    assert_eq!(key.sign_prehash(&digest)?, signature);
    key.verifying_key().verify_prehash(&digest, &signature)?;
    assert!(key.verifying_key().verify_prehash(&digest[1..], &signature).is_err());
    let der = signature.to_der(Curve::k163())?;
    assert_eq!(ecdsa::Signature::from_der(Curve::k163(), &der[1..]), Err(Error::Format));
    assert_eq!(ecdsa::Signature::try_from(&[0; 200][..]), Err(Error::Length));
    Ok(())
}

#[test]
fn every_curve_signs_in_both_schemes() -> Outcome {
    assert_eq!(Curve::all().count(), 11);
    for curve in Curve::all() {
        assert_eq!(Curve::by_name(curve.name()), Some(curve));
        let secret = ec::SecretKey::generate(curve, &mut SystemRng)?;
        let key = ecdsa::SigningKey::new(secret.clone(), Hash::Sha512);
        let hedged = key.try_sign_with_rng(&mut SystemRng, b"a")?;
        assert_ne!(hedged, key.sign(b"a"));
        key.verifying_key()
            .verify(b"a", &ecdsa::Signature::from_der(curve, &hedged.to_der(curve)?)?)?;
        assert!(key.verifying_key().verify(b"b", &hedged).is_err());

        let key = ecsdsa::SigningKey::new(secret, Hash::Sha512);
        assert_eq!(key.sign(b"a").as_bytes().len(), 64 + curve.order().len());
        key.verifying_key().verify(b"a", &key.try_sign_with_rng(&mut SystemRng, b"a")?)?;
        assert!(key.verifying_key().verify(b"b", &key.sign(b"a")).is_err());
    }
    assert!(ecsdsa::SigningKey::new(k163_key(), Hash::Sha1).try_sign(b"a").is_err());
    Ok(())
}

#[test]
fn bad_names_and_keys_are_refused() {
    for name in ["P-256", "K-283\0x", &"K".repeat(500)] {
        assert_eq!(Curve::by_name(name), None);
    }
    let curve = Curve::k163();
    assert_eq!(ec::SecretKey::from_bytes(curve, &curve.order()).unwrap_err(), Error::SecretKey);
    assert_eq!(ec::SecretKey::from_bytes(curve, &[1]).unwrap_err(), Error::Length);
    let mut one = [0; 21];
    one[20] = 1;
    assert_eq!(ec::PublicKey::from_coordinates(curve, &[0; 21], &one), Err(Error::PublicKey));
    assert_eq!(ec::PublicKey::from_coordinates(curve, &[0; 22], &[0; 20]), Err(Error::Length));
    assert_eq!(Error::CurveMismatch.to_string(), "the keys are on different curves");
}

#[test]
fn a_failing_generator_is_an_error() {
    let rng = &mut BrokenRng;
    assert_eq!(ec::SecretKey::generate(Curve::k163(), rng).unwrap_err(), Error::Random);
    assert_eq!(x25519::SecretKey::generate(rng).unwrap_err(), Error::Random);
    assert_eq!(fourq::SecretKey::generate(rng).unwrap_err(), Error::Random);
    let key = ecdsa::SigningKey::new(k163_key(), Hash::Sha256);
    assert!(key.try_sign_with_rng(rng, b"").is_err());
}

macro_rules! check_group_laws {
    ($module:ident $(, $curve:expr)?) => {
        let draw = || $module::Scalar::random($($curve,)? &mut SystemRng).unwrap();
        let (k, l, g) = (draw(), draw(), $module::Point::generator($($curve)?));
        let p = &g * &k;
        assert_eq!(p, $module::Point::mul_base(&k));
        assert_ne!(p, g);
        assert_eq!(&p * k.invert().unwrap(), g);
        assert_eq!(&g * (&k - &l), &p - &g * &l);
        assert_eq!($module::Point::mul_double_vartime(&l, &k, &p), &g * (&l + &k * &k));
        assert!((&p + -&p).is_identity() && !p.is_identity());
        assert_eq!(&p + $module::Point::identity($($curve)?), p);
        assert_eq!((&k + -&k).invert(), None);
    };
}

#[test]
fn operators_follow_the_group_laws() {
    check_group_laws!(ec, Curve::b233());
    check_group_laws!(fourq);
    assert_eq!(ec::Point::identity(Curve::k163()).to_bytes(), Err(Error::PublicKey));
}

#[test]
#[should_panic(expected = "different curves")]
fn operators_refuse_mixed_curves() {
    let _ = ec::Point::generator(Curve::k163()) + ec::Point::generator(Curve::b163());
}

#[test]
fn fourq_matches_fourqlib_and_bad_points_fail_alone() -> Outcome {
    let key = fourq::SecretKey::from_bytes(&hex!(
        "fe6d4b72fbb93ebf8e0c712e291f6b5638948b02fd04169ad425bc7ce34a0a80"
    ));
    let public = hex!("d354c17d057511f46e1a9a3f6dec3273b459281924acd7ed43eaeaee99460a67");
    let peer = hex!("434ee2187c6b9b0dd84f6c880b8a70368ccdf1c13a315b8f9731ee744427d662");
    let shared = hex!("e085c59dd22c118d33dd6b3fc8fcfb697802b86394237da41bb7a56eccb17326");
    assert_eq!(key.public_key().as_bytes(), public);
    assert_eq!(
        key.public_key_uncompressed().as_bytes(),
        fourq::Point::from_bytes(&public)?.to_uncompressed_bytes()
    );
    assert_eq!(key.diffie_hellman(&fourq::PublicKey::from_bytes(&peer)?)?.as_bytes(), &shared);

    let mut out = [[1; 32]; 2];
    assert_eq!(key.diffie_hellman_batch(&mut out, &[[0xff; 32], peer]), Err(Error::PublicKey));
    assert_eq!(out, [[0; 32], shared]);
    assert_eq!(key.diffie_hellman_batch(&mut out, &[peer]), Err(Error::Length));

    let (mut points, k) = ([peer, [0xff; 32]], fourq::Scalar::reduce(&[5]));
    assert_eq!(fourq::mul_batch(&mut points, &k, fourq::Input::Cleared), Err(Error::PublicKey));
    assert_eq!(points, [(fourq::Point::from_bytes_cleared(&peer)? * &k).to_bytes(), [0; 32]]);
    let mut digests = [[9; 32]];
    fourq::mul_batch(&mut digests, &k, fourq::Input::Map)?;
    assert_eq!(digests[0], (fourq::Point::map(&[9; 32]) * k).to_bytes());
    Ok(())
}

#[test]
fn batches_say_which_items_failed() {
    let good = fourq::Point::generator().to_bytes();
    let mut points = [good; 260];
    (points[3], points[257]) = ([0xff; 32], [0; 32]);
    let expected = points.map(|p| if p == good { Ok(()) } else { Err(Error::PublicKey) });

    let (key, mut each) = (fourq::SecretKey::from_bytes(&[5; 32]), [Err(Error::State); 260]);
    let (mut shared, mut whole) = ([[1; 32]; 260], [[2; 32]; 260]);
    let result = key.diffie_hellman_batch_each(&mut shared, &mut each, &points);
    assert_eq!((result, shared), (key.diffie_hellman_batch(&mut whole, &points), whole));
    assert_eq!((result, each), (Err(Error::PublicKey), expected));

    let (key, peers) = (x25519::SecretKey::from_bytes(&[5; 32]), [[9; 32], [0; 32], [7; 32]]);
    let result = key.diffie_hellman_batch_each(&mut shared[..3], &mut each[..3], &peers);
    assert_eq!((result, &each[..3]), (Err(Error::PublicKey), &[Ok(()), result, Ok(())][..]));
    let last = key.diffie_hellman(&x25519::PublicKey::from_bytes(&peers[2])).unwrap();
    assert_eq!(shared[1..3], [[0; 32], *last.as_bytes()]);
    assert_eq!(key.diffie_hellman_batch(&mut shared, &peers), Err(Error::Length));

    let (k, input) = (fourq::Scalar::reduce(&[5]), fourq::Input::Decode);
    assert_eq!(fourq::mul_batch_each(&mut points, &mut each[1..], &k, input), Err(Error::Length));
    each.fill(Err(Error::State));
    assert_eq!(fourq::mul_batch_each(&mut points, &mut each, &k, input), Err(Error::PublicKey));
    assert_eq!((each, points[259]), (expected, fourq::Point::mul_base(&k).to_bytes()));
}

#[test]
fn binary_fields_reduce_by_their_polynomials() -> Outcome {
    let (field, other) = (Curve::k163().field(), gf2m::Field::by_degree(128).unwrap());
    assert_eq!((field.degree(), gf2m::Field::by_degree(164)), (163, None));
    let mut top = [0; 21];
    top[0] = 4; // z^162
    let (z, a) = (field.reduce(&[2]), field.decode(&top)?);
    assert_eq!(&a * &z, field.reduce(&[0b1100_1001]));
    assert_eq!((&a * a.invert().unwrap(), (&a - &a).invert()), (field.reduce(&[1]), None));
    assert_eq!((a.square().sqrt(), &a.to_bytes()[..]), (a.clone(), &top[..]));
    for x in [z, field.reduce(&[1])] {
        let h = x.half_trace().unwrap();
        assert_eq!(h.square() + h, &x + field.reduce(&[x.trace().into()]));
    }
    assert_eq!(other.reduce(&[1]).half_trace(), None);
    assert_ne!(other.reduce(&[1]), field.reduce(&[1]));
    assert_eq!(field.decode(&[0xff; 21]), Err(Error::Format));
    Ok(())
}

#[test]
fn carry_less_products_match_shifts() {
    let a: Vec<u64> = (1..=40).map(|i: u64| i.wrapping_mul(0x9e37_79b9_7f4a_7c15)).collect();
    let (b, mut expected) = (&a[9..], vec![0; 71]);
    for bit in (0..64 * b.len()).filter(|bit| b[bit / 64] >> (bit % 64) & 1 == 1) {
        for (i, &word) in a.iter().enumerate() {
            let wide = u128::from(word) << (bit % 64);
            expected[i + bit / 64] ^= wide as u64;
            expected[i + bit / 64 + 1] ^= (wide >> 64) as u64;
        }
    }
    assert_eq!(poly::mul(&a, b), expected);
    assert_eq!(poly::mul_into(&mut expected, &a, b, &mut []), Err(Error::Buffer));
    assert_eq!(poly::mul_into(&mut [0], &[1], &[1], &mut []), Err(Error::Length));
    assert_eq!(poly::scratch_size(usize::MAX, 1), None);
}

#[test]
fn schnorrq_matches_fourqlib() -> Outcome {
    use schnorrq::{SigningKey, Variant, VerifyingKey};
    let public = hex!("f3935f73f3ee4a3373d549b0225bae239b5be61501186927fa9ba856137d47c1");
    let key = SigningKey::from_bytes(Variant::Sha512, &[0xff; 32]);
    assert_eq!(key.verifying_key().to_bytes(), public);
    let signature = key.sign(b"abc");
    assert_eq!(signature.to_bytes()[48..], hex!("6b4da3adf000bf934d38bbd464911e00"));
    VerifyingKey::from_bytes(Variant::Sha512, &public)?.verify(b"abc", &signature)?;
    assert!(VerifyingKey::from_bytes(Variant::Kt128, &public)?.verify(b"abc", &signature).is_err());
    let hedged = key.try_sign_with_rng(&mut SystemRng, b"abc")?;
    assert_ne!(hedged, signature);
    key.verifying_key().verify(b"abc", &hedged)?;
    assert_eq!(schnorrq::kt128(b"")[..8], hex!("1ac2d450fc3b4205")); // RFC 9861
    Ok(())
}

#[test]
fn qubic_identities_hold_any_bytes_and_are_checked() -> Outcome {
    let mut contract = [0; 32];
    contract[0] = 1;
    let text = "BAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAARMID"; // Qx
    assert_eq!(qubic::to_identity(&contract).to_string(), text);
    assert_eq!(*qubic::to_lower_identity(&contract), text.to_lowercase());
    for good in [text, &text.to_lowercase(), &format!(" {text}\r\n")] {
        assert_eq!(qubic::from_identity(good)?, contract);
        assert_eq!(qubic::verifying_key(good), Err(Error::PublicKey));
    }
    for bad in [text.replace('B', "C"), text.replace('D', "d"), text.replace('B', "c")] {
        assert_eq!(qubic::from_identity(bad), Err(Error::Format));
    }
    assert_eq!(qubic::from_identity(&text[1..]), Err(Error::Length));
    assert_ne!(qubic::generate_seed(&mut SystemRng)?, qubic::generate_seed(&mut SystemRng)?);
    assert_eq!(qubic::generate_seed(&mut BrokenRng), Err(Error::Random));
    assert_eq!(qubic::signing_key("A".repeat(55)).unwrap_err(), Error::SecretKey);
    Ok(())
}

#[test]
fn gcm_matches_its_specification() -> Outcome {
    let (cipher, nonce) = (gcm::Aes128Gcm::new(&[0; 16].into()), [0; 12].into());
    let sealed = hex!("0388dace60b6a392f328c2b971b2fe78 ab6e47d42cec13bdf53a67b21257bddf");
    assert_eq!(cipher.encrypt(&nonce, &[0; 16][..])?, sealed);
    assert_eq!(cipher.decrypt(&nonce, &sealed[..])?, [0; 16]);
    assert!(cipher.decrypt(&nonce, Payload { msg: &sealed, aad: b"x" }).is_err());

    let short = gcm::AesGcm::<consts::U16, consts::U12, consts::U12>::new(&[0; 16].into());
    let mut out = [0; 16];
    let tag =
        short.encrypt_inout_detached(&nonce, b"", InOutBuf::new(&[0; 16], &mut out).unwrap())?;
    assert_eq!([&out[..], &tag].concat(), sealed[..28]);
    Ok(())
}

#[test]
fn a_wrong_key_in_place_keeps_the_ciphertext() -> Outcome {
    let [right, wrong] = [1, 2].map(|byte| gcm::Aes256Gcm::new(&[byte; 32].into()));
    for len in [0, 1, 70, 5001] {
        let (nonce, text) = ([0; 12].into(), vec![7; len]);
        let sealed = right.encrypt(&nonce, Payload { msg: &text, aad: b"a" })?;
        let mut buffer = sealed.clone();
        assert!(wrong.decrypt_in_place(&nonce, b"a", &mut buffer).is_err());
        assert_eq!(buffer, sealed);
        right.decrypt_in_place(&nonce, b"a", &mut buffer)?;
        assert_eq!(buffer, text);

        let apart = InOutBuf::new(&sealed[..len], &mut buffer).unwrap();
        assert!(wrong.decrypt_inout_detached(&nonce, b"a", apart, &[0; 16].into()).is_err());
        assert_eq!(buffer, vec![0; len]);
    }
    Ok(())
}

#[test]
fn kdfs_match_published_values() -> Outcome {
    let (mut out, info) = ([0; 16], hex!("f0f1f2f3f4f5f6f7f8f9")); // RFC 5869, A.1
    kdf::hkdf(&mut out, Hash::Sha256, &[0x0b; 22], &hex!("000102030405060708090a0b0c"), &info)?;
    assert_eq!(out, hex!("3cb25f25faacd57a90434f64d0362f2a"));
    kdf::x963(&mut out, Hash::Sha256, b"secret", b"info")?; // SHA-256(secret || 00000001 || info)
    assert_eq!(out, hex!("f312a5bfd0bd31fe0dbc3294c9d76622"));
    assert_eq!(kdf::hkdf(&mut [0; 5101], Hash::Sha1, b"", b"", b""), Err(Error::Length));
    Ok(())
}

#[test]
fn key_files_round_trip_and_name_their_faults() -> Outcome {
    let key = Key::from_private_bytes("sect163k1", &k163_key().to_bytes())?;
    let pem = key.public_key().write(Format::Pem, None)?;
    assert!(pem.starts_with(b"-----BEGIN PUBLIC KEY-----\n"));
    assert_eq!(Key::read_public(&pem, None)?.to_bytes(), k163_key().public_key().to_bytes());
    let error = Key::read_public(&pem, Some("B-163")).unwrap_err();
    assert_eq!(error.kind(), Error::CurveMismatch);
    assert!(error.to_string().contains("K-163"), "{error}");

    let locked = key.write(Format::Der, Some(b"words"))?;
    assert_eq!(Key::read_private(&locked, None, None).unwrap_err().kind(), Error::Passphrase);
    assert_eq!(Key::read_private(&locked, None, Some(b"words"))?.to_bytes(), key.to_bytes());
    Ok(())
}

#[test]
fn secrets_are_shareable_wiped_and_not_shown() {
    fn shown(secret: impl Debug + Send + Sync + ZeroizeOnDrop) -> String {
        format!("{secret:?}")
    }
    assert_eq!(shown(k163_key()), "SecretKey { .. }");
    assert_eq!(shown(k163_key().to_bytes()), "Bytes { len: 21, .. }");
    assert_eq!(shown(x25519::SecretKey::from_bytes(&[1; 32])), "SecretKey { .. }");
    assert_eq!(shown(fourq::Scalar::reduce(&[1])), "Scalar { .. }");
    assert_eq!(shown(gcm::Aes256Gcm::new(&[1; 32].into())), "AesGcm { .. }");
}
