//! The machine's five-byte numbers.

/// In a line, each literal is followed by this mark and its value, which a listing does not show.
pub const NUMBER_MARK: u8 = 0x0E;
pub const NUMBER_SIZE: usize = 5;
const EXPONENT_BIAS: i32 = 128;

/// Encodes a literal, which is never negative. Returns `None` if it is too big.
///
/// A whole number up to 65535 is `00 00 low high 00`. Any other is a biased exponent and a
/// 32-bit mantissa in [0.5, 1), whose top bit is replaced by the sign.
pub fn encode(value: f64) -> Option<[u8; 5]> {
    if value.fract() == 0.0 && value <= f64::from(u16::MAX) {
        let [low, high] = (value as u16).to_le_bytes();
        return Some([0, 0, low, high, 0]);
    }
    // Round the double's 53 bits to 32. A carry runs on into its exponent, as it should.
    let bits = (value.to_bits() + (1 << 20)) >> 21;
    let exponent = (bits >> 31) as i32 - 1022 + EXPONENT_BIAS;
    if exponent < 1 {
        return Some([0; 5]);
    }
    let [m0, m1, m2, m3] = (bits as u32 & 0x7FFF_FFFF).to_be_bytes();
    Some([u8::try_from(exponent).ok()?, m0, m1, m2, m3])
}

pub fn encode_signed(value: f64) -> Option<[u8; 5]> {
    if !value.is_finite() {
        return None;
    }
    let mut bytes = encode(value.abs())?;
    match bytes {
        _ if value >= 0.0 || bytes == [0; 5] => {}
        [0, ..] => [bytes[2], bytes[3], bytes[1], _] = (value as i32).to_le_bytes(),
        _ => bytes[1] |= 0x80,
    }
    Some(bytes)
}

pub fn decode(bytes: [u8; 5]) -> f64 {
    match bytes {
        [0, sign, low, high, _] => i32::from_le_bytes([low, high, sign, sign]).into(),
        [exponent, top, m1, m2, m3] => {
            let mantissa = f64::from(u32::from_be_bytes([top | 0x80, m1, m2, m3]));
            let size = mantissa * 2_f64.powi(i32::from(exponent) - EXPONENT_BIAS - 32);
            if top & 0x80 == 0 { size } else { -size }
        }
    }
}

/// Formats a number as the machine prints it: to eight digits, with an exponent if very large or small.
pub fn format(value: f64) -> String {
    let rounded: f64 = format!("{value:.7e}").parse().unwrap_or(value);
    match rounded.abs() {
        0.0 => "0".to_string(),
        1e-5..1e8 => rounded.to_string(),
        ..1.0 => format!("{rounded:E}"),
        _ => format!("{rounded:E}").replace('E', "E+"),
    }
}

/// The length of the decimal literal at the start of a text. `at` returns the character at an index.
pub fn literal_length(at: impl Fn(usize) -> Option<u8>) -> usize {
    let is_digit = |&index: &usize| at(index).is_some_and(|code| code.is_ascii_digit());
    let digits_end = |start: usize| start + (start..).take_while(is_digit).count();
    let mut length = digits_end(0);
    if at(length) == Some(b'.') {
        length = digits_end(length + 1);
    }
    let exponent = length + 1 + usize::from(matches!(at(length + 1), Some(b'+' | b'-')));
    if matches!(at(length), Some(b'e' | b'E')) && is_digit(&exponent) {
        length = digits_end(exponent);
    }
    length
}
