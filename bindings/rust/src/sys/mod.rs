//! The parts of include/neoncurve that the crate uses. After using another, run generate.py.

use core::ffi::{CStr, c_char};

#[allow(dead_code, non_camel_case_types)]
mod generated;

pub use generated::*;

/// For the structs that callers allocate.
macro_rules! opaque {
    ($($type:ident),+) => {$(
        #[allow(dead_code)] // Some serve only the key files.
        impl $type {
            // SAFETY: it is an array of integers.
            pub const ZERO: Self = unsafe { core::mem::zeroed() };
        }

        impl zeroize::Zeroize for $type {
            fn zeroize(&mut self) {
                self.opaque.zeroize();
            }
        }
    )+};
}

opaque!(ncv_ec_secret, ncv_ec_public, ncv_ec_scalar, ncv_ec_point, ncv_gf2m_elem);
opaque!(ncv_fourq_point, ncv_schnorrq_secret, ncv_schnorrq_public);
opaque!(ncv_gcm_key, ncv_gcm_stream, ncv_hash_ctx, ncv_hmac_ctx, ncv_key, ncv_key_report);

/// # Safety
///
/// `text` is NULL, or a C string that lasts for `'a`.
pub unsafe fn text<'a>(text: *const c_char) -> Option<&'a str> {
    // SAFETY: the caller's promise.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) })?.to_str().ok()
}
