//! Turns each kind of TZX block into its signal, or into notes if it holds text.

use super::*;
use crate::formats::reader::bits;
use crate::formats::tape::csw;
use crate::formats::text;
use crate::machine::tape::Encoding;

pub(super) fn play(item: TzxBlock, builder: &mut TapeBuilder) {
    let is_understood = signal(item, builder).is_some();
    let fault = match Fault::cut_short(item.content.0, item.length) {
        // The builder reports these faults itself.
        _ if matches!(item.id, STANDARD_SPEED | TURBO_SPEED) || builder.is_full() => None,
        None if layout(item.id).is_none() => Some(Fault::UnknownType(item.id)),
        None => (!is_understood).then_some(Fault::Malformed),
        cut_short => cut_short,
    };
    if let Some(fault) = fault {
        builder.fault_at(item.offset, fault);
    }
}

fn signal(
    TzxBlock {
        id,
        offset,
        mut fields,
        mut content,
        length,
    }: TzxBlock,
    builder: &mut TapeBuilder,
) -> Option<()> {
    let data = content.0;
    let bit_count = |used: u8| (8 * data.len() + usize::from(used.min(8))).saturating_sub(8);
    let pause = match id {
        STANDARD_SPEED => {
            builder.block(data, length, Encoding::standard_for(data), offset);
            fields.u16()?
        }
        TURBO_SPEED => {
            let [pilot, sync_1, sync_2, zero, one, pilots] = fields.words()?;
            let encoding = Encoding {
                pilot,
                pilots,
                sync: [sync_1, sync_2],
                bits: [zero, one],
                bits_in_last_byte: fields.u8()?.min(8),
            };
            builder.block(data, length, encoding, offset);
            fields.u16()?
        }
        TONE => {
            let [pulse, count] = fields.words()?;
            (0..count).for_each(|_| builder.pulse(pulse.into()));
            0
        }
        PULSES => {
            std::iter::from_fn(|| content.u16()).for_each(|pulse| builder.pulse(pulse.into()));
            0
        }
        PURE_DATA => {
            let lengths: [u16; 2] = fields.words()?;
            for bit in bits(data, bit_count(fields.u8()?)) {
                (0..2).for_each(|_| builder.pulse(lengths[usize::from(bit)].into()));
            }
            fields.u16()?
        }
        DIRECT_RECORDING => {
            let [sample, pause] = fields.words()?;
            builder.levels(data, bit_count(fields.u8()?), sample.into());
            pause
        }
        CSW_RECORDING => {
            let (pause, rate, compression) = (content.u16()?, content.number(3)?, content.u8()?);
            content.u32()?;
            csw::play(content.0, rate, compression, builder)?;
            pause
        }
        GENERALIZED_DATA => generalized(content, builder)?,
        PAUSE => fields.u16()?,
        SET_LEVEL => {
            builder.is_high = content.u8()? != 0;
            0
        }
        _ => 0,
    };
    builder.pause(pause);
    Some(())
}

/// The pilot or the data of a generalized block: `total` symbols, each made of a few pulses.
struct Part {
    total: usize,
    symbol_size: usize,
    symbols: usize,
}

impl Part {
    fn read(content: &mut Reader) -> Option<Self> {
        let (total, pulses, symbols) = (content.u32()?, content.u8()?, content.u8()?);
        Some(Self {
            total: total as usize,
            symbol_size: 1 + 2 * usize::from(pulses),
            symbols: usize::from(symbols.wrapping_sub(1)) + 1,
        })
    }

    fn alphabet<'a>(&self, content: &mut Reader<'a>) -> Option<Vec<&'a [u8]>> {
        let symbols = if self.total == 0 { 0 } else { self.symbols };
        Some(
            content
                .take(symbols * self.symbol_size)?
                .chunks(self.symbol_size)
                .collect(),
        )
    }
}

/// Plays a generalized data block, and returns the pause that follows it.
fn generalized(mut content: Reader, builder: &mut TapeBuilder) -> Option<u16> {
    let pause = content.u16()?;
    let (pilot, data) = (Part::read(&mut content)?, Part::read(&mut content)?);
    let alphabet = pilot.alphabet(&mut content)?;
    for _ in 0..pilot.total {
        let symbol = alphabet.get(usize::from(content.u8()?))?;
        (0..content.u16()?).try_for_each(|_| play_symbol(symbol, builder))?;
    }
    let alphabet = data.alphabet(&mut content)?;
    let width = data.symbols.next_power_of_two().ilog2();
    let mut stream = bits(content.0, usize::MAX);
    for _ in 0..data.total {
        let index =
            (0..width).try_fold(0, |index, _| Some(index << 1 | usize::from(stream.next()?)))?;
        play_symbol(alphabet.get(index)?, builder)?;
    }
    Some(pause)
}

fn play_symbol(symbol: &[u8], builder: &mut TapeBuilder) -> Option<()> {
    let mut symbol = Reader(symbol);
    // The edge that a symbol usually starts with is the one that ended the pulse before.
    builder.is_high =
        [builder.is_high, !builder.is_high, false, true][usize::from(symbol.u8()? & 3)];
    builder.hold(0);
    let pulses = std::iter::from_fn(|| symbol.u16()).take_while(|&pulse| pulse != 0);
    pulses.for_each(|pulse| builder.pulse(pulse.into()));
    (!builder.is_full()).then_some(())
}

pub(super) fn notes(item: &TzxBlock) -> Vec<String> {
    match item.id {
        GROUP | TEXT | MESSAGE => vec![text::decode(item.content.0)],
        ARCHIVE_INFO => {
            let mut texts = Reader(item.content.0.get(1..).unwrap_or_default());
            std::iter::from_fn(|| {
                let [_subject, length] = texts.array()?;
                Some(text::decode(texts.take_up_to(length.into())))
            })
            .collect()
        }
        _ => Vec::new(),
    }
}
