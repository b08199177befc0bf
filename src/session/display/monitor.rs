//! The picture as the user's monitor shows it: cut to the chosen border, in colour or monochrome.

use crate::machine::picture::{
    BORDER_COLUMNS, BORDER_LINES, CELL_WIDTH, HEIGHT, PALETTE, Rgb, STANDARD_COLOURS, WIDTH,
};
use crate::session::Session;
use crate::session::settings::{Border, Monochrome};

/// The shares of red, green and blue in a colour's brightness, by ITU-R BT.601.
const LUMA_WEIGHTS: [f32; 3] = [0.299, 0.587, 0.114];
/// This lifts the dark greys, so that blue can be seen on black.
const GREY_GAMMA: f32 = 0.75;

/// Pixels, row by row. Each of the machine's lines takes two rows.
pub struct Image {
    pub size: [usize; 2],
    pub pixels: Vec<Rgb>,
}

impl Border {
    /// The cells that are cut from each side, and the lines from the top and from the bottom.
    fn cut(self) -> [usize; 2] {
        let quarters = match self {
            Self::Full => 0,
            Self::Narrow => 3,
            Self::None => 4,
        };
        [BORDER_COLUMNS, BORDER_LINES].map(|whole| whole * quarters / 4)
    }

    /// The size of the [`Image`]. Its shape is 4 by 3 with any border.
    pub fn image_size(self) -> [usize; 2] {
        let [cells, lines] = self.cut();
        [WIDTH - 2 * cells * CELL_WIDTH, HEIGHT - 4 * lines]
    }
}

fn luma(colour: Rgb) -> f32 {
    let parts = colour.into_iter().zip(LUMA_WEIGHTS);
    parts
        .map(|(part, weight)| f32::from(part) * weight)
        .sum::<f32>()
        / 255.0
}

/// The palette of a standard cell, and that of a cell in the 512-column mode.
fn palettes(monochrome: Monochrome) -> [[Rgb; PALETTE.len()]; 2] {
    let phosphor: Rgb = match monochrome {
        Monochrome::Off => return [PALETTE; 2],
        Monochrome::White => [0xFF, 0xFF, 0xFF],
        Monochrome::Green => [0x48, 0xFF, 0x70],
        Monochrome::Amber => [0xFF, 0xB8, 0x20],
    };
    let glow = |level: f32| phosphor.map(|part| (f32::from(part) * level).round() as u8);
    // In the 512-column mode, ink and paper are complementary colours. Magenta and green would be
    // two middling greys, so the darker of each pair is shown black, and the lighter at full glow.
    let two_tone = |colour: Rgb| glow(luma(colour.map(|part| part.saturating_mul(2))).round());
    let mut palettes = [PALETTE.map(|colour| glow(luma(colour).powf(GREY_GAMMA))); 2];
    palettes[1][..STANDARD_COLOURS].copy_from_slice(&PALETTE.map(two_tone)[..STANDARD_COLOURS]);
    palettes
}

impl Session {
    /// [`Self::picture`], with the user's border and colours.
    pub fn image(&self) -> Image {
        let (settings, (picture, flash_swapped)) = (self.settings(), self.picture());
        let size @ [width, height] = settings.border.image_size();
        let [first_column, first_line] = settings.border.cut();
        let palettes = palettes(settings.monochrome);
        let mut pixels = Vec::with_capacity(width * height);
        let lines = picture.shown_lines(flash_swapped).enumerate();
        for (line, cells) in lines.skip(first_line).take(height / 2) {
            for (column, cell) in cells
                .iter()
                .enumerate()
                .skip(first_column)
                .take(width / CELL_WIDTH)
            {
                let palette = &palettes[usize::from(picture.is_hi_res(line, column))];
                pixels.extend(cell.render(|colour| palette[usize::from(colour)]));
            }
            pixels.extend_from_within(pixels.len() - width..);
        }
        Image { size, pixels }
    }
}
