//! Pictures as PNG files.

use std::io::Cursor;

use ::png::{BitDepth, ColorType, Decoder, DecodingError, Encoder, EncodingError, Transformations};
use thiserror::Error;

#[derive(Debug, Error)]
pub enum PngError {
    #[error("not a readable PNG picture ({0})")]
    Unreadable(#[from] DecodingError),
    #[error("the picture is {0}x{1}")]
    OtherSize(u32, u32),
}

pub fn encode(pixels: &[[u8; 3]], width: usize) -> Result<Vec<u8>, EncodingError> {
    let size = [width, pixels.len() / width];
    write(pixels.as_flattened(), size, ColorType::Rgb, BitDepth::Eight)
}

/// Encodes a black and white picture, from eight dots to a byte. A 1 is black.
pub fn encode_dots(dots: &[u8], width: usize) -> Result<Vec<u8>, EncodingError> {
    let whites: Vec<u8> = dots.iter().map(|byte| !byte).collect();
    write(
        &whites,
        [width, dots.len() * 8 / width],
        ColorType::Grayscale,
        BitDepth::One,
    )
}

/// Reverses [`encode_dots`]. Returns `None` for any other kind of PNG, or one with too many rows.
pub fn decode_dots(bytes: &[u8], width: usize, max_rows: usize) -> Option<Vec<u8>> {
    let mut reader = Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let (columns, rows) = reader.info().size();
    let is_ours = reader.output_color_type() == (ColorType::Grayscale, BitDepth::One)
        && columns as usize == width
        && rows as usize <= max_rows;
    if !is_ours {
        return None;
    }
    let mut whites = vec![0; reader.output_buffer_size()?];
    reader.next_frame(&mut whites).ok()?;
    Some(whites.iter().map(|byte| !byte).collect())
}

fn write(
    samples: &[u8],
    [width, height]: [usize; 2],
    colour: ColorType,
    depth: BitDepth,
) -> Result<Vec<u8>, EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(samples)?;
    writer.finish()?;
    Ok(bytes)
}

/// Reads a picture of the given size. Any colour type will do, since optimisers change it.
pub fn decode(bytes: &[u8], width: usize, height: usize) -> Result<Vec<[u8; 3]>, PngError> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    let size = reader.info().size();
    if size != (width as u32, height as u32) {
        return Err(PngError::OtherSize(size.0, size.1));
    }
    let channels = reader.output_color_type().0.samples();
    let mut samples = vec![0; width * height * channels];
    reader.next_frame(&mut samples)?;
    let rgb = |pixel: &[u8]| {
        if channels < 3 {
            [pixel[0]; 3]
        } else {
            [pixel[0], pixel[1], pixel[2]]
        }
    };
    Ok(samples.chunks(channels).map(rgb).collect())
}
