use core::ffi::{c_int, c_void};
use core::{ptr, slice};

use rand_core::{TryCryptoRng, TryRng};

use crate::{Error, sys};

/// The operating system's random generator. Without a system it fails with [`Error::Random`].
#[derive(Clone, Copy, Debug, Default)]
pub struct SystemRng;

impl TryRng for SystemRng {
    type Error = Error;

    fn try_next_u32(&mut self) -> Result<u32, Error> {
        self.try_next_u64().map(|word| word as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Error> {
        let mut bytes = [0; 8];
        self.try_fill_bytes(&mut bytes)?;
        Ok(u64::from_le_bytes(bytes))
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), Error> {
        // SAFETY: a NULL generator is the system's.
        unsafe { sys::ncv_random(out.as_mut_ptr(), out.len(), ptr::null()) }.check()
    }
}

impl TryCryptoRng for SystemRng {}

/// Shows a generator to C for the length of one call.
pub(crate) fn lend<R: TryCryptoRng + ?Sized, T>(
    mut rng: &mut R,
    call: impl FnOnce(&sys::ncv_rng) -> T,
) -> T {
    unsafe extern "C" fn fill<R: TryRng + ?Sized>(
        user: *mut c_void,
        out: *mut u8,
        len: usize,
    ) -> c_int {
        // SAFETY: `user` is the `&mut rng` below. `out` has `len` bytes, which may be
        // uninitialised until they are zeroed here.
        let (rng, out) = unsafe {
            out.write_bytes(0, len);
            (&mut *user.cast::<&mut R>(), slice::from_raw_parts_mut(out, len))
        };
        rng.try_fill_bytes(out).is_err().into()
    }
    call(&sys::ncv_rng { fill: Some(fill::<R>), user: (&raw mut rng).cast() })
}
