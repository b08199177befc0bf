//! The built-in firmware's two fonts, and putting one in the other's place in a machine.
//!
//! The firmware's image has the bold font. The light one is only ever in a running machine's copy.

use serde::{Deserialize, Serialize};

use super::{images, rom};
use crate::basic::system::UDG;
use crate::dialect::Dialect;
use crate::machine::{Machine, Rom};

/// The bytes of a glyph, which has one for each line of pixels.
pub const GLYPH_SIZE: usize = 8;
/// A font has the glyphs of 96 codes, from this one.
pub const FIRST_CODE: u8 = b' ';
pub const FONT_SIZE: usize = 96 * GLYPH_SIZE;
/// The font is the last thing in a HOME ROM.
const ROM_FONT: usize = Rom::HOME_SIZE - FONT_SIZE;
/// The user-defined graphics start as copies of the letters from A to U.
const GRAPHICS: usize = 21;

pub type Glyph = [u8; GLYPH_SIZE];

static LIGHT: [u8; FONT_SIZE] = from_pictures(images::LIGHT_FONT);

/// Glyphs that earlier releases had, and which the screen in one of their snapshots may still show.
pub const RETIRED_GLYPHS: [(u8, Glyph); 2] = [
    (b'_', [0, 0, 0, 0, 0, 0, 0, 0b0111_1110]),
    (b'_', [0, 0, 0, 0, 0, 0, 0, 0b0111_1100]),
];

/// The default is for live play. A `Setup` starts with bold, which released scripts expect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Font {
    #[default]
    Light,
    Bold,
}

impl Font {
    pub const ALL: [Self; 2] = [Self::Light, Self::Bold];

    /// The name in scripts and settings.
    pub fn id(self) -> &'static str {
        match self {
            Self::Light => "light",
            Self::Bold => "bold",
        }
    }

    /// The name in a menu.
    pub const fn label(self) -> &'static str {
        match self {
            Self::Light => "Light",
            Self::Bold => "Bold",
        }
    }

    pub fn glyphs(self) -> &'static [u8] {
        self.glyphs_for(images::FIRMWARE)
    }

    /// Each release keeps its own bold font, so that its snapshots hold its very image.
    fn glyphs_for(self, release: &'static [u8]) -> &'static [u8] {
        match self {
            Self::Light => &LIGHT,
            Self::Bold => in_rom(release),
        }
    }

    /// The font of `rom`, if that is a release of the built-in firmware.
    pub fn of(rom: &Rom) -> Option<Self> {
        Self::with_release(rom).map(|(font, _)| font)
    }

    fn with_release(rom: &Rom) -> Option<(Self, &'static [u8])> {
        let code = &rom.home()[..ROM_FONT];
        let release = rom::released_homes().find(|home| home.starts_with(code))?;
        let mut timex = images::FIRMWARE_RELEASES.iter();
        if !Dialect::is_spectrum_rom(release) && !timex.any(|image| image.ends_with(rom.exrom())) {
            return None;
        }
        let mut fonts = Self::ALL.into_iter();
        let font = fonts.find(|font| font.glyphs_for(release) == in_rom(rom.home()))?;
        Some((font, release))
    }

    /// `rom` with this font, or unchanged if it is not the built-in firmware.
    pub fn put_in(self, rom: Rom) -> Rom {
        let Some((_, release)) = Self::with_release(&rom) else {
            return rom;
        };
        rom.changed(|image| {
            image[ROM_FONT..Rom::HOME_SIZE].copy_from_slice(self.glyphs_for(release))
        })
    }

    /// Changes the font in a machine's ROM, if that is the built-in firmware. Gives the font that
    /// has been replaced.
    pub fn install(self, machine: &mut Machine) -> Option<Self> {
        let (old, release) = Self::with_release(&machine.rom()).filter(|&(old, _)| old != self)?;
        machine.patch_home_rom(ROM_FONT as u16, self.glyphs_for(release));
        Some(old)
    }

    /// As [`Self::install`], and changes each user-defined graphic that is still its letter too.
    pub fn install_with_graphics(self, machine: &mut Machine) {
        let Some(old) = self.install(machine) else {
            return;
        };
        let start = machine.peek_word(UDG);
        for (index, (old, new)) in old.graphics().iter().zip(self.graphics()).enumerate() {
            let addresses: [u16; GLYPH_SIZE] =
                std::array::from_fn(|line| start.wrapping_add((index * GLYPH_SIZE + line) as u16));
            if addresses.map(|address| machine.peek(address)) == *old {
                for (address, &line) in addresses.into_iter().zip(new) {
                    machine.poke(address, line);
                }
            }
        }
    }

    fn graphics(self) -> &'static [Glyph] {
        &self.glyphs().as_chunks().0[usize::from(b'A' - FIRST_CODE)..][..GRAPHICS]
    }
}

/// The font in any HOME ROM.
pub fn in_rom(home: &[u8]) -> &[u8] {
    &home[ROM_FONT..Rom::HOME_SIZE]
}

/// Whether this is a font of any release of the built-in firmware.
pub fn is_built_in(glyphs: &[u8]) -> bool {
    glyphs == LIGHT || rom::released_homes().any(|home| in_rom(home) == glyphs)
}

/// Reads glyphs that are drawn in `#` and `.`, eight side by side. A `;` starts a comment.
const fn from_pictures(mut text: &[u8]) -> [u8; FONT_SIZE] {
    const SIDE_BY_SIDE: usize = 8;
    let (mut font, mut pixels, mut is_comment) = ([0; FONT_SIZE], 0, false);
    while let [character, rest @ ..] = text {
        match character {
            b';' => is_comment = true,
            b'\n' => is_comment = false,
            b'#' | b'.' if !is_comment => {
                let (row, place) = (pixels / 8 / SIDE_BY_SIDE, pixels / 8 % SIDE_BY_SIDE);
                let glyph = row / GLYPH_SIZE * SIDE_BY_SIDE + place;
                let line = &mut font[glyph * GLYPH_SIZE + row % GLYPH_SIZE];
                *line = *line << 1 | (*character == b'#') as u8;
                pixels += 1;
            }
            _ => {}
        }
        text = rest;
    }
    assert!(pixels == FONT_SIZE * 8, "a picture lacks some pixels");
    font
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basic;
    use crate::operator::screen::screen_text::Alphabet;

    #[test]
    fn every_glyph_of_every_release_reads_as_its_own_character() {
        let alphabet = Alphabet::built_in();
        let releases = rom::released_homes();
        for font in releases.flat_map(|image| Font::ALL.map(|font| font.glyphs_for(image))) {
            for (&glyph, code) in font.as_chunks().0.iter().zip(FIRST_CODE..) {
                assert_eq!(alphabet.read(glyph), basic::to_char(code));
            }
        }
    }

    #[test]
    fn underscores_join_up_in_both_fonts() {
        for font in Font::ALL {
            let glyphs: &[Glyph] = font.glyphs().as_chunks().0;
            let underscore = glyphs[usize::from(b'_' - FIRST_CODE)];
            assert_eq!(underscore, [0, 0, 0, 0, 0, 0, 0, u8::MAX], "{font:?}");
        }
    }

    #[test]
    fn the_light_font_leaves_the_top_and_sides_of_each_cell_for_ruled_lines() {
        for (glyph, code) in LIGHT.as_chunks::<GLYPH_SIZE>().0.iter().zip(FIRST_CODE..) {
            let has_clear_sides = glyph.iter().all(|line| line & 0x81 == 0);
            assert!(glyph[0] == 0 && (has_clear_sides || code == b'_'));
        }
    }

    #[test]
    fn every_release_of_the_firmware_takes_the_light_font_and_gives_it_back() {
        for home in rom::released_homes() {
            let light = Font::Light.put_in(rom::built_in().with_home(home.try_into().unwrap()));
            assert_eq!(Font::of(&light), Some(Font::Light));
            assert!(Font::Bold.put_in(light).home() == home);
        }
    }
}
