//! Recognises an MP3 by its frames, each of which has a header that gives its size.

/// One header proves nothing, since many a tape or screen starts with FF Fx.
const FRAMES_TO_TELL: usize = 5;
/// A file that was cut out of a longer one, or was padded, has its first frame within this many bytes.
const LATEST_START: usize = 4096;

/// The header's second byte for layer III of MPEG 1, 2 and 2.5, less its bit for a checksum.
const MPEG_1: u8 = 0xFA;
const MPEG_2: u8 = 0xF2;
const MPEG_2_5: u8 = 0xE2;
/// These are for MPEG 1. MPEG 2 has half of each, and MPEG 2.5 a quarter.
const SAMPLE_RATES: [usize; 3] = [44_100, 48_000, 32_000];
/// In kbit/s, for the indices from 1.
const MPEG_1_BIT_RATES: [usize; 14] = [
    32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320,
];
const MPEG_2_BIT_RATES: [usize; 14] = [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];

struct Frame {
    sample_rate: usize,
    size: usize,
}

impl Frame {
    fn at_start_of(bytes: &[u8]) -> Option<Self> {
        let &[0xFF, version, rates, _] = bytes.first_chunk()? else {
            return None;
        };
        let (samples, bit_rates, divisor) = match version & !1 {
            MPEG_1 => (1152, MPEG_1_BIT_RATES, 1),
            MPEG_2 => (576, MPEG_2_BIT_RATES, 2),
            MPEG_2_5 => (576, MPEG_2_BIT_RATES, 4),
            _ => return None,
        };
        // From the top: four bits for the bit rate, two for the sample rate, and one for a padding byte.
        let rates = usize::from(rates);
        let bytes_per_second = bit_rates.get((rates >> 4).checked_sub(1)?)? * 1000 / 8;
        let sample_rate = SAMPLE_RATES.get(rates >> 2 & 3)? / divisor;
        Some(Self {
            sample_rate,
            size: samples * bytes_per_second / sample_rate + (rates >> 1 & 1),
        })
    }
}

pub fn starts_with_frames(mut bytes: &[u8]) -> bool {
    let mut sample_rate = None;
    (0..FRAMES_TO_TELL).all(|_| {
        Frame::at_start_of(bytes).is_some_and(|frame| {
            bytes = bytes.get(frame.size..).unwrap_or_default();
            *sample_rate.get_or_insert(frame.sample_rate) == frame.sample_rate
        })
    })
}

pub fn has_frames_near_start(bytes: &[u8]) -> bool {
    (0..bytes.len().min(LATEST_START)).any(|start| starts_with_frames(&bytes[start..]))
}
