//! What is written here must come back from the `gif` crate's decoder.

use ::gif::{ColorOutput, DecodeOptions, Encoder, Frame};
use fastrand::Rng;

use super::Animation;
use super::lzw::Compressor;
use crate::machine::picture::{HEIGHT, Picture, WIDTH};

#[test]
fn pixels_and_runs_come_back_at_every_depth() {
    const ROW: usize = 100;
    let mut random = Rng::with_seed(2068);
    for colours in [1, 2, 3, 4, 5, 9, 16, 17, 65, 255, 256] {
        // The longest fill the dictionary several times.
        for parts in [1, 2, 5, 30, 200, 2000] {
            let transparent = (colours - 1) as u8;
            let (mut compressor, mut pixels) = (Compressor::new(colours), Vec::new());
            for part in 1..=parts {
                let some: Vec<u8> = (0..random.usize(..40))
                    .map(|_| random.u8(..=transparent))
                    .collect();
                compressor.add(&some);
                pixels.extend(some);
                let run = match part == parts {
                    true => ROW - pixels.len() % ROW,
                    false => random.usize(..300) * random.usize(..2),
                };
                compressor.add_transparent(run);
                pixels.resize(pixels.len() + run, transparent);
            }
            let (width, height) = (ROW as u16, (pixels.len() / ROW) as u16);
            let mut encoder = Encoder::new(Vec::new(), width, height, &[0; 768]).unwrap();
            let frame = Frame {
                width,
                height,
                buffer: compressor.finish().into(),
                ..Frame::default()
            };
            encoder.write_lzw_pre_encoded_frame(&frame).unwrap();
            let file = encoder.into_inner().unwrap();
            let mut options = DecodeOptions::new();
            options.check_lzw_end_code(true);
            let mut decoder = options.read_info(&file[..]).unwrap();
            let decoded = decoder.read_next_frame().unwrap().unwrap();
            assert!(decoded.buffer == pixels, "{colours} colours, {parts} parts");
        }
    }
}

#[test]
fn each_frame_shows_its_picture() {
    let (mut random, mut picture) = (Rng::with_seed(2068), Picture::default());
    let (mut file, mut expected) = (Vec::new(), Vec::new());
    let mut animation = Animation::new(&mut file).unwrap();
    // The bytes that change, the writes to ULAplus's palette, and the phase of FLASH.
    for (bytes, writes, flash_swapped) in [
        (0, 0, false),
        (1, 0, false),
        (0, 0, false),
        (9000, 0, false),
        (40, 0, false),
        (0, 0, true),
        (40, 0, false),
        (0, 10, false),
        (40, 20, false),
        (90_000, 9000, false),
        (40, 9000, false),
        (0, 0, false),
    ] {
        picture.scribble(&mut random, bytes, writes);
        expected.push(picture.render(flash_swapped));
        animation.add(picture.clone(), flash_swapped, 3).unwrap();
    }
    animation.finish().unwrap();

    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::RGBA);
    let mut decoder = options.read_info(&file[..]).unwrap();
    let (mut canvas, mut has_full_table) = (vec![[1, 2, 3]; WIDTH * HEIGHT], false);
    for (number, picture) in expected.iter().enumerate() {
        let frame = decoder.read_next_frame().unwrap().unwrap();
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, &[red, green, blue, alpha]) in frame.buffer.as_chunks().0.iter().enumerate() {
            if alpha != 0 {
                canvas[(top + at / width) * WIDTH + left + at % width] = [red, green, blue];
            }
        }
        assert!(canvas == *picture && frame.delay == 3, "frame {number}");
        has_full_table |= frame.transparent.is_none();
    }
    assert!(has_full_table && decoder.read_next_frame().unwrap().is_none());
}
