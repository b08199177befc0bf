//! Reading the machine's text off a screenshot of the window.

use std::fs;

use crate::support::in_project;

/// The picture lies between the menus and the status line.
pub const BAR: usize = 24;
const FONT: usize = 0x3D00;

/// 24 rows of 32 cells, each as eight lines of pixels that are set if dark.
pub type Cells = Vec<Vec<[u8; 8]>>;

/// `green` gives that part of the colour at a point of a window of 640 by 528.
pub fn cells(green: impl Fn(usize, usize) -> u8) -> Cells {
    let is_dark = |x: usize, y: usize| green(64 + 2 * x, BAR + 48 + 2 * y) < 99;
    let line = |column: usize, y: usize| {
        (0..8).fold(0, |bits, x| {
            bits << 1 | u8::from(is_dark(column * 8 + x, y))
        })
    };
    let cell = |row: usize, column| std::array::from_fn(|y| line(column, row * 8 + y));
    (0..24)
        .map(|row| (0..32).map(|column| cell(row, column)).collect())
        .collect()
}

/// The glyphs of the light font, whose source draws them eight side by side.
fn light_font() -> Vec<u8> {
    let source = fs::read_to_string(in_project("assets/firmware/light-font.txt")).unwrap();
    let rows = source.lines().filter(|row| !row.starts_with(';'));
    let lines: Vec<u8> = rows
        .flat_map(str::split_whitespace)
        .map(|line| u8::from_str_radix(&line.replace('#', "1").replace('.', "0"), 2).unwrap())
        .collect();
    (0..lines.len())
        .map(|at| lines[at / 64 * 64 + at % 8 * 8 + at / 8 % 8])
        .collect()
}

pub fn text(cells: &Cells) -> String {
    let firmware = fs::read(in_project("assets/firmware/firmware.rom")).unwrap();
    let fonts = [&firmware[FONT..], &light_font()];
    let character = |cell: &[u8; 8]| {
        let code = fonts.iter().find_map(|font| {
            font[..95 * 8]
                .chunks(8)
                .position(|glyph| glyph == cell || glyph == cell.map(|line| !line))
        });
        code.map_or('\u{FFFD}', |code| char::from(code as u8 + b' '))
    };
    let row = |cells: &Vec<_>| {
        cells
            .iter()
            .map(character)
            .chain(['\n'])
            .collect::<String>()
    };
    cells.iter().map(row).collect()
}
