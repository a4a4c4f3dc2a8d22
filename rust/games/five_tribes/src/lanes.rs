//! Sets of bits as rows of numbers, for loops that compile to vector instructions.

/// Each bit as a number, a byte at a time from a table.
#[inline(always)]
pub fn spread(bits: u32) -> [i16; 32] {
    static BYTES: [[i16; 8]; 256] = {
        let (mut table, mut index) = ([[0; 8]; 256], 0);
        while index < 256 * 8 {
            table[index / 8][index % 8] = ((index / 8) >> (index % 8) & 1) as i16;
            index += 1;
        }
        table
    };
    let mut numbers = [0; 32];
    for (out, byte) in numbers.chunks_exact_mut(8).zip(bits.to_le_bytes()) {
        out.copy_from_slice(&BYTES[usize::from(byte)]);
    }
    numbers
}
