//! Sets of bits as rows of numbers, for loops that compile to vector instructions.

static BYTES: [[i16; 8]; 256] = {
    let (mut table, mut index) = ([[0; 8]; 256], 0);
    while index < 256 * 8 {
        table[index / 8][index % 8] = ((index / 8) >> (index % 8) & 1) as i16;
        index += 1;
    }
    table
};

/// Writes bit `i` to `out[i]`, eight at a time; `out` has 8 to 32 items.
#[inline(always)]
pub fn spread_into(bits: u32, out: &mut [i16]) {
    for byte in 0..out.len().div_ceil(8) {
        let first = (8 * byte).min(out.len() - 8);
        out[first..first + 8].copy_from_slice(&BYTES[usize::from((bits >> first) as u8)]);
    }
}

/// Each bit as a number.
#[inline(always)]
pub fn spread(bits: u32) -> [i16; 32] {
    let mut numbers = [0; 32];
    spread_into(bits, &mut numbers);
    numbers
}
