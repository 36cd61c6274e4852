//! Logic gates on vectors, each one instruction where the machine has ternary logic.

use fearless_simd::prelude::*;

/// As many words as the machine handles at once.
pub(crate) type Vector<S> = <S as Simd>::u64s;

/// The vector at the start of `words`.
#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, words: &[u64]) -> Vector<S> {
    Vector::<S>::from_slice(simd, &words[..Vector::<S>::LEN])
}

/// Whether `ternary` may be called. Ask in a `const` block, so that only one branch is compiled.
pub(super) const fn has_ternary<S: Simd>() -> bool {
    cfg!(target_arch = "x86_64") && Vector::<S>::LEN == 8
}

/// Any function of three inputs in one instruction: bit `4a + 2b + c` of `TABLE` is the output. The compiler finds
/// some of these by itself, but not the fewest.
#[inline(always)]
#[allow(unused_variables, reason = "only x86 has the instruction")]
pub(super) fn ternary<S: Simd, const TABLE: i32>(simd: S, a: Vector<S>, b: Vector<S>, c: Vector<S>) -> Vector<S> {
    #[cfg(target_arch = "x86_64")]
    if let fearless_simd::Level::Avx512(avx512) = simd.level() {
        use std::arch::x86_64::_mm512_ternarylogic_epi64;

        use fearless_simd::u64x8;

        fearless_simd::kernel!(
            #[inline(always)]
            fn gate<const TABLE: i32>(token: Avx512, a: &[u64], b: &[u64], c: &[u64], out: &mut [u64]) {
                let (a, b, c) = (u64x8::from_slice(token, a), u64x8::from_slice(token, b), u64x8::from_slice(token, c));
                u64x8::simd_from(token, _mm512_ternarylogic_epi64::<TABLE>(a.into(), b.into(), c.into()))
                    .store_slice(out);
            }
        );
        let mut out = a;
        gate::<TABLE>(avx512, a.as_slice(), b.as_slice(), c.as_slice(), out.as_mut_slice());
        return out;
    }
    unreachable!("only AVX-512 has vectors of eight words")
}

/// The two binary digits of `a + b + c`, the lower first.
#[inline(always)]
pub(super) fn add<S: Simd>(simd: S, [a, b, c]: [Vector<S>; 3]) -> (Vector<S>, Vector<S>) {
    if const { has_ternary::<S>() } {
        (ternary::<S, 0x96>(simd, a, b, c), ternary::<S, 0xe8>(simd, a, b, c))
    } else {
        let differ = a ^ b;
        (differ ^ c, (a & b) | (c & differ))
    }
}

/// `a ^ (b & c)`.
#[inline(always)]
pub(super) fn xor_and<S: Simd>(simd: S, [a, b, c]: [Vector<S>; 3]) -> Vector<S> {
    if const { has_ternary::<S>() } { ternary::<S, 0x78>(simd, a, b, c) } else { a ^ (b & c) }
}

/// `if_set` where `choice` is set, and `if_clear` elsewhere.
#[inline(always)]
pub(super) fn choose<S: Simd>(simd: S, [choice, if_set, if_clear]: [Vector<S>; 3]) -> Vector<S> {
    if const { has_ternary::<S>() } {
        ternary::<S, 0xca>(simd, choice, if_set, if_clear)
    } else {
        (choice & if_set) | (!choice & if_clear)
    }
}
