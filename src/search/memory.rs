//! The table's raw memory.
#![allow(unsafe_code)]

use std::io;
use std::sync::atomic::AtomicU64;

use memmap2::MmapMut;

/// Two words that are read and written one by one, without a lock.
#[repr(C)]
pub(super) struct Slot {
    pub(super) check: AtomicU64,
    pub(super) data: AtomicU64,
}

/// Two cache lines. Slots fill from the front, so most probes touch only the first.
#[repr(C, align(128))]
pub(super) struct Bucket(pub(super) [Slot; 8]);

const _: () = assert!(size_of::<Slot>() == 16 && size_of::<Bucket>() == 128);

const HUGE_PAGE: usize = 2 << 20;

/// Zeroed buckets that cost nothing until they are touched.
pub(super) struct Memory {
    /// Owns the pages. It is never dereferenced, so no reference aliases the buckets.
    _map: MmapMut,
    start: *const Bucket,
    len: usize,
}

// SAFETY: the pointer leads only to atomics, in a mapping that lives as long as `Memory`.
unsafe impl Send for Memory {}
// SAFETY: as for `Send`.
unsafe impl Sync for Memory {}

impl Memory {
    pub(super) fn new(len: usize) -> io::Result<Self> {
        let bytes = len.checked_mul(size_of::<Bucket>()).and_then(|bytes| bytes.checked_add(HUGE_PAGE));
        let mut map = MmapMut::map_anon(bytes.ok_or(io::ErrorKind::OutOfMemory)?)?;
        #[cfg(target_os = "linux")]
        if let Err(error) = map.advise(memmap2::Advice::HugePage) {
            log::debug!("no huge pages for the table: {error}");
        }
        let base = map.as_mut_ptr();
        let start = base.wrapping_add(base.addr().wrapping_neg() % HUGE_PAGE).cast();
        Ok(Self { _map: map, start, len })
    }

    #[inline(always)]
    pub(super) fn buckets(&self) -> &[Bucket] {
        // SAFETY: `start` is aligned and has `len` buckets of the mapping after it, and any bytes
        // are valid atomics.
        unsafe { std::slice::from_raw_parts(self.start, self.len) }
    }
}

/// Starts loading a bucket's first cache line.
#[inline(always)]
pub(super) fn prefetch(bucket: &Bucket) {
    let address = std::ptr::from_ref(bucket);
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
