//! CSW recordings: the length of each pulse, in samples.

use super::{Damage, Fault, Tape, TapeBuilder, UNPACKED_LIMIT};
use crate::formats::reader::Reader;
use crate::formats::{compressed, limits};

pub const SIGNATURE: &[u8] = b"Compressed Square Wave\x1A";
const PLAIN: u8 = 1;
const ZLIB: u8 = 2;
const STARTS_HIGH: u8 = 0x01;
const APPLICATION_NAME_SIZE: usize = 16;

pub fn read(bytes: &[u8], clock_hz: u32) -> Result<Tape, Damage> {
    let mut builder = TapeBuilder::new(clock_hz);
    if read_into(Reader(bytes), &mut builder).is_none() {
        builder.fault_at(SIGNATURE.len(), Fault::Malformed);
    }
    builder.finish()
}

fn read_into(mut file: Reader, builder: &mut TapeBuilder) -> Option<()> {
    file.take(SIGNATURE.len())?;
    let [version, _minor] = file.array()?;
    let rate = file.number(if version == 1 { 2 } else { 4 })?;
    if version != 1 {
        let _pulse_count = file.u32()?;
    }
    let [compression, flags, extension] = file.array()?;
    file.take(if version == 1 {
        2
    } else {
        APPLICATION_NAME_SIZE + usize::from(extension)
    })?;
    builder.is_high = flags & STARTS_HIGH != 0;
    play(file.0, rate, compression, builder)
}

pub(super) fn play(
    data: &[u8],
    rate: u32,
    compression: u8,
    builder: &mut TapeBuilder,
) -> Option<()> {
    let inflated;
    let mut rest = Reader(match compression {
        _ if rate == 0 => return None,
        PLAIN => data,
        ZLIB => {
            inflated = compressed::inflate_partial(data);
            if inflated.len() > limits::FILE {
                builder.reader_limit = Some(UNPACKED_LIMIT);
                return Some(());
            }
            &inflated
        }
        _ => return None,
    });
    let lengths = std::iter::from_fn(|| match rest.u8()? {
        0 => rest.u32(),
        samples => Some(samples.into()),
    });
    let (mut pulse_until, mut time) = (builder.sampler(rate), 0.0);
    for samples in lengths {
        time += f64::from(samples);
        pulse_until(time);
    }
    Some(())
}
