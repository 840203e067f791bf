//! What the batch calls share.

use crate::Error;
use crate::error::Status;

/// One outcome for each item of a batch, if the caller wants them.
pub(crate) type Outcomes<'a> = Option<&'a mut [Result<(), Error>]>;

/// Runs `call(statuses, start, count)` over `total` items. The statuses may be NULL.
pub(crate) fn run(
    total: usize,
    each: Outcomes<'_>,
    mut call: impl FnMut(*mut Status, usize, usize) -> Status,
) -> Result<(), Error> {
    const STEP: usize = 256;
    let Some(each) = each else {
        return call(core::ptr::null_mut(), 0, total).check();
    };
    if each.len() != total {
        return Err(Error::Length);
    }
    let mut result = Ok(());
    for (i, outcomes) in each.chunks_mut(STEP).enumerate() {
        let mut statuses = [Status::NCV_ERR_STATE; STEP];
        result = result.and(call(statuses.as_mut_ptr(), i * STEP, outcomes.len()).check());
        for (outcome, status) in outcomes.iter_mut().zip(statuses) {
            *outcome = status.check();
        }
    }
    result
}
