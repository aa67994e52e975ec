//! Choosing the instruction set at run time, so that one build is fast on new processors and
//! still runs on old ones. A visit, and each large step of one, is compiled once for each set.
#![allow(unsafe_code)]

/// The widest instruction set that the processor was found to support.
#[derive(Clone, Copy)]
pub(crate) enum Cpu {
    Any,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Cpu {
    /// Runs `work` as a function of its own, so that all its callers share one copy in the instruction
    /// cache. The closure and what it calls must be `#[inline(always)]`, or they get only the old set.
    #[inline(always)]
    pub(crate) fn call<T>(self, work: impl FnOnce() -> T) -> T {
        match self {
            Self::Any => anywhere(work),
            // SAFETY: only `Cpu::detect` makes this value, once it has found every feature that the function enables.
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => unsafe { with_avx2(work) },
            // SAFETY: likewise.
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => unsafe { with_avx512(work) },
        }
    }

    pub(crate) fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
        {
            // The first processors with AVX-512 slow their clock for it. Those with VBMI2 do not.
            let is_wide = is_x86_feature_detected!("avx512bw")
                && is_x86_feature_detected!("avx512vl")
                && is_x86_feature_detected!("avx512vbmi2");
            return if is_wide { Self::Avx512 } else { Self::Avx2 };
        }
        Self::Any
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
#[inline(never)]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512bw,avx512vl")]
#[inline(never)]
fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[inline(never)]
fn anywhere<T>(work: impl FnOnce() -> T) -> T {
    work()
}
