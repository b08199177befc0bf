//! PZX tapes: tagged blocks of pulses, data and pauses, each of which gives its own first level.

use super::{Damage, Fault, Tape, TapeBuilder, unpadded_length};
use crate::formats::reader::{Reader, bits};
use crate::formats::text;

pub const SIGNATURE: &[u8] = b"PZXT";
const HAS_MORE: u16 = 0x8000;
const STARTS_HIGH: u32 = 1 << 31;

pub fn read(bytes: &[u8], clock_hz: u32) -> Result<Tape, Damage> {
    let mut builder = TapeBuilder::new(clock_hz);
    let mut rest = Reader(bytes);
    let padding = bytes.len() - unpadded_length(bytes);
    while rest.0.len() > padding {
        let offset = bytes.len() - rest.0.len();
        builder.offset = Some(offset);
        let (Some(tag), Some(length)) = (rest.array(), rest.u32()) else {
            builder.fault_at(offset, Fault::NoLength);
            break;
        };
        let body = rest.take_up_to(length as usize);
        let is_understood = play(&tag, Reader(body), &mut builder).is_some();
        if builder.is_full() {
            break;
        }
        if let Some(fault) =
            Fault::cut_short(body, length as usize).or((!is_understood).then_some(Fault::Malformed))
        {
            builder.fault_at(offset, fault);
        }
    }
    builder.finish()
}

fn play(tag: &[u8; 4], mut body: Reader, builder: &mut TapeBuilder) -> Option<()> {
    match tag {
        b"PULS" => {
            builder.is_high = false;
            while !body.0.is_empty() && !builder.is_full() {
                let (count, length) = repeated_pulse(&mut body)?;
                (0..count).for_each(|_| builder.pulse(length));
            }
        }
        b"DATA" => {
            let (count, tail, sizes) = (body.u32()?, body.u16()?, body.array::<2>()?);
            let [zero, one] = sizes.map(|size| body.take(2 * usize::from(size)));
            let sequences = [zero?, one?];
            builder.is_high = count & STARTS_HIGH != 0;
            for bit in bits(body.0, (count & !STARTS_HIGH) as usize) {
                let pulses = sequences[usize::from(bit)].as_chunks().0;
                pulses
                    .iter()
                    .for_each(|&pulse| builder.pulse(u16::from_le_bytes(pulse).into()));
                (!builder.is_full()).then_some(())?;
            }
            builder.pulse(tail.into());
        }
        b"PAUS" => {
            let length = body.u32()?;
            builder.silence(length & !STARTS_HIGH, length & STARTS_HIGH != 0);
        }
        b"PZXT" | b"BRWS" => {
            body.take(if tag == b"PZXT" { 2 } else { 0 })?;
            let title = body
                .0
                .split(|&byte| byte == 0)
                .next()
                .filter(|title| !title.is_empty());
            builder.tape.notes.extend(title.map(text::sample));
        }
        _ => {}
    }
    Some(())
}

fn repeated_pulse(body: &mut Reader) -> Option<(u16, u32)> {
    let first = body.u16()?;
    let (count, word) = if first > HAS_MORE {
        (first & !HAS_MORE, body.u16()?)
    } else {
        (1, first)
    };
    let length = if word >= HAS_MORE {
        u32::from(word & !HAS_MORE) << 16 | u32::from(body.u16()?)
    } else {
        word.into()
    };
    Some((count, length))
}
