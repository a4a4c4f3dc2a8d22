//! Sets of bits as rows of numbers, for loops that compile to vector instructions.

static BYTES: [[i16; 8]; 256] = {
    let (mut table, mut index) = ([[0; 8]; 256], 0);
    while index < 256 * 8 {
        table[index / 8][index % 8] = ((index / 8) >> (index % 8) & 1) as i16;
        index += 1;
    }
    table
};

/// Fills `out`, of 8 to 32 items, from a set for each binary digit, the units first. The numbers go
/// out eight at a time: gathering them first would stall a wide load on several narrow stores.
#[inline(always)]
fn spread_into(digits: &[u32], out: &mut [i16]) {
    for byte in 0..out.len().div_ceil(8) {
        let first = (8 * byte).min(out.len() - 8);
        let mut eight = [0; 8];
        for bits in digits.iter().rev() {
            for (number, bit) in eight
                .iter_mut()
                .zip(&BYTES[usize::from((bits >> first) as u8)])
            {
                *number = 2 * *number + bit;
            }
        }
        out[first..first + 8].copy_from_slice(&eight);
    }
}

/// Each bit as a number.
#[inline(always)]
pub fn spread(bits: u32) -> [i16; 32] {
    let mut numbers = [0; 32];
    spread_into(&[bits], &mut numbers);
    numbers
}
