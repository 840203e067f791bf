//! ring's AES-128-GCM for `ring.c`.

use ring::aead::{Aad, LessSafeKey, Nonce, UnboundKey, AES_128_GCM};

#[no_mangle]
pub extern "C" fn ring_key(secret: &[u8; 16]) -> Option<Box<LessSafeKey>> {
    let key = UnboundKey::new(&AES_128_GCM, secret).ok()?;
    Some(Box::new(LessSafeKey::new(key)))
}

/// Seals in place, which is all that ring offers.
///
/// # Safety
///
/// `text` points to `len` bytes.
#[no_mangle]
pub unsafe extern "C" fn ring_seal(
    key: &LessSafeKey,
    iv: &[u8; 12],
    text: *mut u8,
    len: usize,
    tag: &mut [u8; 16],
) -> bool {
    let text = std::slice::from_raw_parts_mut(text, len);
    key.seal_in_place_separate_tag(Nonce::assume_unique_for_key(*iv), Aad::empty(), text)
        .map(|made| tag.copy_from_slice(made.as_ref()))
        .is_ok()
}
