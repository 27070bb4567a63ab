//! Tape files as sound: a 1 is eight cycles of 4 kHz, a 0 four cycles of 2 kHz.

use std::f64::consts::TAU;
use std::iter::repeat_n;

use super::{BITS_PER_SECOND, record};
use crate::computer::tape_file::{FileKind, TapeFile};

fn bits(file: &TapeFile) -> Vec<bool> {
    let stop_bits = if file.content.kind() == FileKind::Data { [4, 5] } else { [5, 5] };
    let mut bits = Vec::new();
    for burst in record::bursts(file) {
        for byte in burst.bytes {
            for (nibble, stop_bits) in [byte >> 4, byte & 0xF].into_iter().zip(stop_bits) {
                bits.push(false);
                bits.extend((0..4).map(|place| nibble >> place & 1 == 1));
                bits.extend(repeat_n(true, stop_bits));
            }
        }
        bits.extend(repeat_n(true, burst.ones));
    }
    bits
}

/// The file with its leader and gaps, as samples from -1 to 1.
pub fn samples(file: &TapeFile, rate: u32) -> impl Iterator<Item = f32> + use<> {
    let bits = bits(file);
    (0_u64..).map_while(move |index| {
        let ticks = index * u64::from(BITS_PER_SECOND);
        let cycles = if *bits.get((ticks / u64::from(rate)) as usize)? { 8.0 } else { 4.0 };
        let within_bit = (ticks % u64::from(rate)) as f64 / f64::from(rate);
        Some((TAU * cycles * within_bit).sin() as f32)
    })
}
