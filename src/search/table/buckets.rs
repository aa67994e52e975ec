//! The table's raw memory.
#![allow(unsafe_code)]

use std::io;
use std::sync::atomic::AtomicU64;

use crate::platform::Pages;

/// Two words that are read and written one by one, without a lock.
#[repr(C)]
pub(crate) struct TableSlot {
    pub(crate) check: AtomicU64,
    pub(crate) data: AtomicU64,
}

/// Two cache lines. Slots fill from the front, so most are in the first.
#[repr(C, align(128))]
pub(crate) struct Bucket(pub(crate) [TableSlot; 8]);

const _: () = assert!(size_of::<TableSlot>() == 16 && size_of::<Bucket>() == 128);

/// The bytes of a bucket and of its tags.
pub(super) const BUCKET_BYTES: usize = size_of::<Bucket>() + size_of::<AtomicU64>();

/// Zeroed buckets, and a word of tags for each, that cost nothing until they are touched.
pub(crate) struct Buckets {
    /// Owns the pages. It is never dereferenced, so no reference aliases the buckets.
    _pages: Pages,
    /// The buckets come first, and the tags after them.
    start: *const Bucket,
    len: usize,
}

// SAFETY: the pointer leads only to atomics, in a mapping that lives as long as `Buckets`.
unsafe impl Send for Buckets {}
// SAFETY: as for `Send`.
unsafe impl Sync for Buckets {}

impl Buckets {
    pub(crate) fn new(len: usize) -> io::Result<Self> {
        let bytes = len.checked_mul(BUCKET_BYTES).ok_or(io::ErrorKind::OutOfMemory)?;
        let mut pages = Pages::new(bytes)?;
        Ok(Self { start: pages.start().cast(), _pages: pages, len })
    }

    #[inline(always)]
    pub(crate) fn buckets(&self) -> &[Bucket] {
        // SAFETY: `start` is aligned and has `len` buckets of the mapping after it, and any bytes
        // are valid atomics.
        unsafe { std::slice::from_raw_parts(self.start, self.len) }
    }

    #[inline(always)]
    pub(crate) fn tags(&self) -> &[AtomicU64] {
        // SAFETY: likewise, the mapping has `len` words after the buckets.
        unsafe { std::slice::from_raw_parts(self.start.add(self.len).cast(), self.len) }
    }
}

/// Starts loading the first cache line of `value`.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    let address = std::ptr::from_ref(value);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch only hints, and every x86-64 processor has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch(address.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch only hints, and every AArch64 processor has it.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{0}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}
