//! Choosing the instruction set at run time, so that one build is fast on new processors and
//! still runs on old ones. A visit, and each large step of one, is compiled once for each set.
#![allow(unsafe_code)]

/// What the processor was found to support.
#[derive(Clone, Copy)]
pub(crate) struct Cpu {
    #[cfg(target_arch = "x86_64")]
    has_avx2: bool,
}

impl Cpu {
    /// Runs `work` as a function of its own, so that all its callers share one copy in the instruction
    /// cache. The closure and what it calls must be `#[inline(always)]`, or they get only the old set.
    #[inline(always)]
    pub(crate) fn call<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            // SAFETY: `Cpu::detect` found every feature that the function enables.
            return unsafe { with_avx2(work) };
        }
        anywhere(work)
    }

    pub(crate) fn detect() -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            has_avx2: is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt"),
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
#[inline(never)]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[inline(never)]
fn anywhere<T>(work: impl FnOnce() -> T) -> T {
    work()
}
