//! From C's pointers to Rust's references, with every check that can be made.

use crate::status::Status;
use core::ptr::NonNull;

pub(crate) fn checked<T>(pointer: *const T) -> Result<NonNull<T>, Status> {
    if !pointer.is_aligned() {
        return Err(Status::MISALIGNED);
    }
    NonNull::new(pointer.cast_mut()).ok_or(Status::NULL_POINTER)
}

/// An array of `bytes` bytes. An empty one may be null.
pub(crate) fn array<T>(first: *const T, bytes: usize) -> Result<NonNull<[T]>, Status> {
    let first = match bytes {
        0 => NonNull::dangling(),
        _ => checked(first)?,
    };
    if bytes > isize::MAX as usize || !bytes.is_multiple_of(size_of::<T>()) {
        return Err(Status::WRONG_LENGTH);
    }
    Ok(NonNull::slice_from_raw_parts(first, bytes / size_of::<T>()))
}

/// Does `work` if `result` is a place for what it gives, and writes that there.
///
/// # Safety
/// `result` is null, misaligned, or valid for a write.
#[inline(always)]
pub(crate) unsafe fn write_to<T>(
    result: *mut T,
    work: impl FnOnce() -> Result<T, Status>,
) -> Result<(), Status> {
    let result = checked(result)?;
    let value = work()?;
    // SAFETY: it is neither null nor misaligned, so it is valid.
    unsafe { result.write(value) };
    Ok(())
}
