//! Sets of bits as rows of numbers, for loops that compile to vector instructions.

/// The bits of each byte.
static BYTES: [[i16; 8]; 256] = {
    let (mut table, mut index) = ([[0; 8]; 256], 0);
    while index < 256 * 8 {
        table[index / 8][index % 8] = ((index / 8) >> (index % 8) & 1) as i16;
        index += 1;
    }
    table
};

/// Each bit as a number. They go out eight at a time: gathering them first would stall a wide load
/// on several narrow stores.
#[inline]
pub fn spread(bits: u32) -> [i16; 32] {
    let mut numbers = [0; 32];
    for byte in 0..4 {
        let eight = &BYTES[usize::from((bits >> (8 * byte)) as u8)];
        numbers[8 * byte..][..8].copy_from_slice(eight);
    }
    numbers
}
