//! crrl's GLS254 for `crrl.c`.

use crrl::gls254::{Point, Scalar};
use std::hint::black_box;

/// Multiplies a point that is already decoded, and encodes the product, as `ncv_ecdh` does.
#[no_mangle]
pub extern "C" fn crrl_gls254_agree(shared: &mut [u8; 32], secret: &[u8; 32]) {
    *shared = (black_box(Point::BASE) * Scalar::decode_reduce(secret)).encode();
}
