//! The parts of include/neoncurve that the crate uses.

use core::ffi::{CStr, c_char, c_int, c_uint, c_void};

use crate::error::Status;

/// A caller-allocated struct of the library. Its only pointers are to the library's constants.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Opaque<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Opaque<WORDS> {
    pub const ZERO: Self = Self([0; WORDS]);
}

impl<const WORDS: usize> zeroize::Zeroize for Opaque<WORDS> {
    fn zeroize(&mut self) {
        self.0.zeroize();
    }
}

pub type EcSecret = Opaque<24>;
pub type EcPublic = Opaque<32>;
pub type EcScalar = Opaque<16>;
pub type EcPoint = Opaque<48>;
pub type FourqPoint = Opaque<20>;
pub type SchnorrqSecret = Opaque<32>;
pub type SchnorrqPublic = Opaque<24>;
pub type GcmKey = Opaque<768>;

/// Only ever behind a pointer.
#[repr(C)]
pub struct Curve([u8; 0]);

#[repr(C)]
pub struct Rng {
    pub fill: unsafe extern "C" fn(*mut c_void, *mut u8, usize) -> c_int,
    pub user: *mut c_void,
}

/// # Safety
///
/// `text` is NULL, or a C string that lasts for `'a`.
pub unsafe fn text<'a>(text: *const c_char) -> Option<&'a str> {
    // SAFETY: the caller's promise.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) })?.to_str().ok()
}

pub type In = *const u8;
pub type Out = *mut u8;

unsafe extern "C" {
    pub safe fn ncv_status_text(status: c_int) -> *const c_char;
    pub safe fn ncv_backend_at(index: usize) -> *const c_char;
    pub fn ncv_random(out: Out, len: usize, rng: *const Rng) -> Status;

    pub safe fn ncv_curve_at(index: usize) -> *const Curve;
    pub fn ncv_curve_by_name(name: *const c_char) -> *const Curve;
    pub safe fn ncv_curve_k163() -> *const Curve;
    pub safe fn ncv_curve_b163() -> *const Curve;
    pub safe fn ncv_curve_k233() -> *const Curve;
    pub safe fn ncv_curve_b233() -> *const Curve;
    pub safe fn ncv_curve_b251() -> *const Curve;
    pub safe fn ncv_curve_k283() -> *const Curve;
    pub safe fn ncv_curve_b283() -> *const Curve;
    pub safe fn ncv_curve_k409() -> *const Curve;
    pub safe fn ncv_curve_b409() -> *const Curve;
    pub safe fn ncv_curve_k571() -> *const Curve;
    pub safe fn ncv_curve_b571() -> *const Curve;
    pub fn ncv_curve_name(curve: *const Curve) -> *const c_char;
    pub fn ncv_curve_field_size(curve: *const Curve) -> usize;
    pub fn ncv_curve_cofactor(curve: *const Curve) -> c_uint;
    pub fn ncv_curve_order(out: Out, len: &mut usize, curve: *const Curve) -> Status;

    pub fn ncv_ec_keygen(
        public: Option<&mut EcPublic>,
        secret: &mut EcSecret,
        curve: *const Curve,
        rng: &Rng,
    ) -> Status;
    pub fn ncv_ec_secret_import(
        key: &mut EcSecret,
        curve: *const Curve,
        bytes: In,
        len: usize,
    ) -> Status;
    pub fn ncv_ec_secret_export(out: Out, len: &mut usize, key: &EcSecret) -> Status;
    pub fn ncv_ec_secret_curve(key: &EcSecret) -> *const Curve;
    pub fn ncv_ec_public_import(
        key: &mut EcPublic,
        curve: *const Curve,
        bytes: In,
        len: usize,
    ) -> Status;
    pub fn ncv_ec_public_export(out: Out, len: &mut usize, key: &EcPublic, form: c_int) -> Status;
    pub fn ncv_ec_public_from_secret(key: &mut EcPublic, secret: &EcSecret) -> Status;
    pub fn ncv_ec_public_from_point(key: &mut EcPublic, p: &EcPoint) -> Status;
    pub fn ncv_ec_public_curve(key: &EcPublic) -> *const Curve;
    pub fn ncv_ecdh(out: Out, len: &mut usize, key: &EcSecret, peer: &EcPublic) -> Status;
    pub fn ncv_ecdh_cofactor(out: Out, len: &mut usize, key: &EcSecret, peer: &EcPublic) -> Status;

    pub fn ncv_ecdsa_sign(
        sig: Out,
        len: &mut usize,
        key: &EcSecret,
        hash: c_int,
        msg: In,
        msg_len: usize,
    ) -> Status;
    pub fn ncv_ecdsa_sign_hedged(
        sig: Out,
        len: &mut usize,
        key: &EcSecret,
        hash: c_int,
        msg: In,
        msg_len: usize,
        rng: &Rng,
    ) -> Status;
    pub fn ncv_ecdsa_sign_digest(
        sig: Out,
        len: &mut usize,
        key: &EcSecret,
        hash: c_int,
        digest: In,
        digest_len: usize,
    ) -> Status;
    pub fn ncv_ecdsa_verify(
        key: &EcPublic,
        hash: c_int,
        msg: In,
        msg_len: usize,
        sig: In,
        len: usize,
    ) -> Status;
    pub fn ncv_ecdsa_verify_digest(
        key: &EcPublic,
        digest: In,
        digest_len: usize,
        sig: In,
        len: usize,
    ) -> Status;
    pub fn ncv_ecdsa_to_der(
        der: Out,
        len: &mut usize,
        curve: *const Curve,
        sig: In,
        sig_len: usize,
    ) -> Status;
    pub fn ncv_ecdsa_from_der(
        sig: Out,
        len: &mut usize,
        curve: *const Curve,
        der: In,
        der_len: usize,
    ) -> Status;
    pub fn ncv_ecsdsa_sign(
        sig: Out,
        len: &mut usize,
        key: &EcSecret,
        hash: c_int,
        msg: In,
        msg_len: usize,
    ) -> Status;
    pub fn ncv_ecsdsa_sign_hedged(
        sig: Out,
        len: &mut usize,
        key: &EcSecret,
        hash: c_int,
        msg: In,
        msg_len: usize,
        rng: &Rng,
    ) -> Status;
    pub fn ncv_ecsdsa_verify(
        key: &EcPublic,
        hash: c_int,
        msg: In,
        msg_len: usize,
        sig: In,
        len: usize,
    ) -> Status;

    pub fn ncv_ec_scalar_reduce(
        r: &mut EcScalar,
        curve: *const Curve,
        bytes: In,
        len: usize,
    ) -> Status;
    pub fn ncv_ec_scalar_encode(out: Out, len: &mut usize, k: &EcScalar) -> Status;
    pub fn ncv_ec_scalar_curve(k: &EcScalar) -> *const Curve;
    pub fn ncv_ec_scalar_add(r: &mut EcScalar, a: &EcScalar, b: &EcScalar);
    pub fn ncv_ec_scalar_mul(r: &mut EcScalar, a: &EcScalar, b: &EcScalar);
    pub fn ncv_ec_scalar_negate(r: &mut EcScalar, a: &EcScalar);
    pub fn ncv_ec_scalar_invert(r: &mut EcScalar, a: &EcScalar);
    pub fn ncv_ec_point_curve(p: &EcPoint) -> *const Curve;
    pub fn ncv_ec_point_identity(r: &mut EcPoint, curve: *const Curve);
    pub fn ncv_ec_point_generator(r: &mut EcPoint, curve: *const Curve);
    pub fn ncv_ec_point_from_public(r: &mut EcPoint, key: &EcPublic);
    pub fn ncv_ec_point_encode(out: Out, len: &mut usize, p: &EcPoint, form: c_int) -> Status;
    pub fn ncv_ec_point_is_identity(p: &EcPoint) -> c_int;
    pub fn ncv_ec_point_equal(p: &EcPoint, q: &EcPoint) -> c_int;
    pub fn ncv_ec_point_add(r: &mut EcPoint, p: &EcPoint, q: &EcPoint);
    pub fn ncv_ec_point_negate(r: &mut EcPoint, p: &EcPoint);
    pub fn ncv_ec_mul(r: &mut EcPoint, k: &EcScalar, p: &EcPoint);
    pub fn ncv_ec_mul_base(r: &mut EcPoint, k: &EcScalar);
    pub fn ncv_ec_mul_double_vartime(r: &mut EcPoint, k: &EcScalar, l: &EcScalar, p: &EcPoint);

    pub fn ncv_x25519_public(public: &mut [u8; 32], secret: &[u8; 32]) -> Status;
    pub fn ncv_x25519(shared: &mut [u8; 32], secret: &[u8; 32], peer: &[u8; 32]) -> Status;

    pub fn ncv_fourq_dh_public(public: Out, len: usize, secret: &[u8; 32]) -> Status;
    pub fn ncv_fourq_dh(shared: &mut [u8; 32], secret: &[u8; 32], peer: In, len: usize) -> Status;
    pub fn ncv_fourq_dh_batch(
        out: Out,
        each: *mut c_void,
        secret: &[u8; 32],
        peers: In,
        len: usize,
        count: usize,
    ) -> Status;
    pub fn ncv_fourq_mul_batch(
        out: Out,
        each: *mut c_void,
        k: &[u8; 32],
        input: c_int,
        points: In,
        len: usize,
        count: usize,
    ) -> Status;
    pub fn ncv_fourq_point_decode(r: &mut FourqPoint, bytes: In, len: usize) -> Status;
    pub fn ncv_fourq_point_decode_cleared(r: &mut FourqPoint, bytes: In, len: usize) -> Status;
    pub fn ncv_fourq_point_map(r: &mut FourqPoint, bytes: &[u8; 32]);
    pub fn ncv_fourq_point_encode(out: Out, len: usize, p: &FourqPoint) -> Status;
    pub fn ncv_fourq_point_identity(r: &mut FourqPoint);
    pub fn ncv_fourq_point_generator(r: &mut FourqPoint);
    pub fn ncv_fourq_point_is_identity(p: &FourqPoint) -> c_int;
    pub fn ncv_fourq_point_equal(p: &FourqPoint, q: &FourqPoint) -> c_int;
    pub fn ncv_fourq_point_add(r: &mut FourqPoint, p: &FourqPoint, q: &FourqPoint);
    pub fn ncv_fourq_point_negate(r: &mut FourqPoint, p: &FourqPoint);
    pub fn ncv_fourq_mul(r: &mut FourqPoint, k: &[u8; 32], p: &FourqPoint);
    pub fn ncv_fourq_mul_base(r: &mut FourqPoint, k: &[u8; 32]);
    pub fn ncv_fourq_mul_double_vartime(
        r: &mut FourqPoint,
        k: &[u8; 32],
        l: &[u8; 32],
        p: &FourqPoint,
    );
    pub fn ncv_fourq_scalar_random(r: &mut [u8; 32], rng: &Rng) -> Status;
    pub fn ncv_fourq_scalar_reduce(r: &mut [u8; 32], bytes: In, len: usize);
    pub fn ncv_fourq_scalar_add(r: &mut [u8; 32], a: &[u8; 32], b: &[u8; 32]);
    pub fn ncv_fourq_scalar_sub(r: &mut [u8; 32], a: &[u8; 32], b: &[u8; 32]);
    pub fn ncv_fourq_scalar_mul(r: &mut [u8; 32], a: &[u8; 32], b: &[u8; 32]);
    pub fn ncv_fourq_scalar_invert(r: &mut [u8; 32], a: &[u8; 32]) -> Status;

    pub fn ncv_schnorrq_secret_import(
        key: &mut SchnorrqSecret,
        hash: c_int,
        secret: &[u8; 32],
    ) -> Status;
    pub fn ncv_schnorrq_public_import(
        key: &mut SchnorrqPublic,
        hash: c_int,
        public: &[u8; 32],
    ) -> Status;
    pub fn ncv_schnorrq_public_from_secret(
        key: &mut SchnorrqPublic,
        secret: &SchnorrqSecret,
    ) -> Status;
    pub fn ncv_schnorrq_public_export(public: &mut [u8; 32], key: &SchnorrqPublic) -> Status;
    pub fn ncv_schnorrq_sign(
        sig: &mut [u8; 64],
        key: &SchnorrqSecret,
        msg: In,
        len: usize,
    ) -> Status;
    pub fn ncv_schnorrq_verify(key: &SchnorrqPublic, msg: In, len: usize, sig: &[u8; 64])
    -> Status;
    pub fn ncv_hash_digest(
        out: Out,
        len: &mut usize,
        hash: c_int,
        msg: In,
        msg_len: usize,
    ) -> Status;

    pub fn ncv_gcm_key_init(key: &mut GcmKey, bytes: In, len: usize) -> Status;
    pub fn ncv_gcm_seal(
        ct: Out,
        tag: Out,
        tag_len: usize,
        key: &GcmKey,
        iv: In,
        iv_len: usize,
        aad: In,
        aad_len: usize,
        pt: In,
        len: usize,
    ) -> Status;
    pub fn ncv_gcm_open(
        pt: Out,
        key: &GcmKey,
        iv: In,
        iv_len: usize,
        aad: In,
        aad_len: usize,
        ct: In,
        len: usize,
        tag: In,
        tag_len: usize,
    ) -> Status;

    pub fn ncv_hkdf(
        out: Out,
        len: usize,
        hash: c_int,
        secret: In,
        secret_len: usize,
        salt: In,
        salt_len: usize,
        info: In,
        info_len: usize,
    ) -> Status;
    pub fn ncv_x963_kdf(
        out: Out,
        len: usize,
        hash: c_int,
        secret: In,
        secret_len: usize,
        info: In,
        info_len: usize,
    ) -> Status;
}

#[cfg(feature = "alloc")]
pub mod keyfile {
    use super::{In, Opaque, Out, Rng, Status, c_char, c_int, c_void};

    pub type Key = Opaque<256>;
    pub type Report = Opaque<128>;

    pub const OUTPUT_MAX_SIZE: usize = 2048;
    pub const PRIVATE: c_int = 1;
    pub const PUBLIC: c_int = 2;
    pub const REPORT_MESSAGE: c_int = 1;

    #[repr(C)]
    pub struct Options {
        pub curve: *const c_char,
        pub passphrase: In,
        pub passphrase_len: usize,
        pub rng: *const Rng,
        pub format: c_int,
        pub flags: u32,
        pub iterations: u32,
        pub reserved: [u32; 9],
    }

    unsafe extern "C" {
        pub safe fn ncv_key_scratch_size(len: usize) -> usize;
        pub fn ncv_key_report_text(report: &Report, field: c_int) -> *const c_char;
        pub fn ncv_key_curve_name(key: &Key) -> *const c_char;
        pub fn ncv_key_public(public: &mut Key, key: &Key) -> Status;
        pub fn ncv_key_import(
            key: &mut Key,
            kind: c_int,
            curve: *const c_char,
            bytes: In,
            len: usize,
            report: &mut Report,
        ) -> Status;
        pub fn ncv_key_read(
            key: &mut Key,
            kind: c_int,
            file: In,
            len: usize,
            options: &Options,
            scratch: *mut c_void,
            scratch_len: usize,
            report: &mut Report,
        ) -> Status;
        pub fn ncv_key_write(
            out: Out,
            len: &mut usize,
            key: &Key,
            options: &Options,
            report: &mut Report,
        ) -> Status;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    macro_rules! same_size {
        ($($function:ident: $type:ty),+) => {
            unsafe extern "C" { $(safe fn $function() -> usize;)+ }
            $(assert_eq!($function(), size_of::<$type>(), stringify!($type));)+
        };
    }

    #[test]
    fn structs_have_the_library_sizes() {
        same_size!(ncv_ec_secret_sizeof: EcSecret, ncv_ec_public_sizeof: EcPublic);
        same_size!(ncv_ec_scalar_sizeof: EcScalar, ncv_ec_point_sizeof: EcPoint);
        same_size!(ncv_fourq_point_sizeof: FourqPoint, ncv_gcm_key_sizeof: GcmKey);
        same_size!(ncv_schnorrq_secret_sizeof: SchnorrqSecret);
        same_size!(ncv_schnorrq_public_sizeof: SchnorrqPublic);
        #[cfg(feature = "alloc")]
        {
            same_size!(ncv_key_sizeof: keyfile::Key, ncv_key_report_sizeof: keyfile::Report);
        }
    }
}
