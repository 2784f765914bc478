//! The dot product, in which most of the time of the network's outputs goes.

/// The sum wraps. `N` must be a multiple of eight.
#[cfg(not(target_feature = "simd128"))]
#[inline(always)]
pub(super) fn dot<const N: usize>(a: &[i16; N], b: &[i16; N]) -> i32 {
    let mut sum = 0_i32;
    for index in 0..N {
        sum = sum.wrapping_add(i32::from(a[index]) * i32::from(b[index]));
    }
    sum
}

/// The compiler does not find the dot product of WebAssembly by itself.
#[cfg(target_feature = "simd128")]
#[inline(always)]
pub(super) fn dot<const N: usize>(a: &[i16; N], b: &[i16; N]) -> i32 {
    use std::arch::wasm32::*;
    let load = |&[a, b, c, d, e, f, g, h]: &[i16; 8]| i16x8(a, b, c, d, e, f, g, h);
    let mut sums = i32x4_splat(0);
    for (a, b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        sums = i32x4_add(sums, i32x4_dot_i16x8(load(a), load(b)));
    }
    sums = i32x4_add(sums, i32x4_shuffle::<2, 3, 0, 1>(sums, sums));
    i32x4_extract_lane::<0>(sums).wrapping_add(i32x4_extract_lane::<1>(sums))
}
