//! Powers and logarithms of two that are linear between whole powers, which is quick and the same
//! on every machine.

/// `power` must lie within ±126.
#[inline(always)]
pub(crate) fn exp2(power: f32) -> f32 {
    f32::from_bits(((power + 127.0) * (1 << 23) as f32) as u32)
}

#[inline(always)]
pub(crate) fn log2(number: f32) -> f32 {
    number.to_bits() as f32 / (1 << 23) as f32 - 127.0
}
