//! 128 bits in one register where the processor has such. The compiler keeps a `u128` in two, which
//! doubles the instructions for a set of squares.
#![allow(unsafe_code)]

#[cfg(not(target_arch = "x86_64"))]
pub(super) use plain::*;
#[cfg(target_arch = "x86_64")]
pub(super) use sse2::*;

#[cfg(target_arch = "x86_64")]
mod sse2 {
    use std::arch::x86_64::*;

    pub(crate) type Wide = __m128i;

    pub(crate) const fn from_bits(bits: u128) -> Wide {
        // SAFETY: any 128 bits are a value of either type.
        unsafe { std::mem::transmute(bits) }
    }

    pub(crate) const fn to_bits(wide: Wide) -> u128 {
        // SAFETY: likewise.
        unsafe { std::mem::transmute(wide) }
    }

    macro_rules! operations {
        ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty = $body:expr;)*) => {$(
            #[inline(always)]
            pub(crate) fn $name($($argument: $type),*) -> $result {
                // SAFETY: the intrinsics need only SSE2, which every x86-64 processor has.
                unsafe { $body }
            }
        )*};
    }

    operations! {
        fn and(a: Wide, b: Wide) -> Wide = _mm_and_si128(a, b);
        fn or(a: Wide, b: Wide) -> Wide = _mm_or_si128(a, b);
        fn xor(a: Wide, b: Wide) -> Wide = _mm_xor_si128(a, b);
        fn without(a: Wide, b: Wide) -> Wide = _mm_andnot_si128(b, a);
        fn is_zero(a: Wide) -> bool = _mm_movemask_epi8(_mm_cmpeq_epi8(a, _mm_setzero_si128())) == 0xffff;
    }
}

#[cfg(not(target_arch = "x86_64"))]
mod plain {
    pub(crate) type Wide = u128;

    pub(crate) const fn from_bits(bits: u128) -> Wide {
        bits
    }

    pub(crate) const fn to_bits(wide: Wide) -> u128 {
        wide
    }

    pub(crate) fn and(a: Wide, b: Wide) -> Wide {
        a & b
    }

    pub(crate) fn or(a: Wide, b: Wide) -> Wide {
        a | b
    }

    pub(crate) fn xor(a: Wide, b: Wide) -> Wide {
        a ^ b
    }

    pub(crate) fn without(a: Wide, b: Wide) -> Wide {
        a & !b
    }

    pub(crate) fn is_zero(a: Wide) -> bool {
        a == 0
    }
}
