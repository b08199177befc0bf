//! The ULAplus palette, in each video mode and in each kind of file.

use std::io::Cursor;

use crate::support::Desk;

const WIDTH: usize = 640;
/// The corner of the border, and the top left pixel inside it.
const BORDER: (usize, usize) = (0, 0);
const SCREEN: (usize, usize) = (64, 48);

/// Gives register N the value 3N + 1, inks the first pixel, and turns the palette on.
const SET_UP: &str = "10 CLS: FOR r=0 TO 63: OUT 48955,r: OUT 65339,3*r+1: NEXT r: POKE 16384,128\n\
    20 OUT 48955,64: OUT 65339,1\n";

/// The colour of that value, by the specification.
fn register(number: u8) -> [u8; 3] {
    const LEVELS: [u8; 8] = [0x00, 0x24, 0x49, 0x6D, 0x92, 0xB6, 0xDB, 0xFF];
    let value = usize::from(3 * number + 1);
    [
        LEVELS[value >> 2 & 7],
        LEVELS[value >> 5],
        LEVELS[[0, 3, 5, 7][value & 3]],
    ]
}

fn pixels(png: &[u8]) -> Vec<[u8; 3]> {
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    bytes.as_chunks().0.to_vec()
}

fn screenshot(desk: &Desk, statements: &str, commands: &str) -> Vec<[u8; 3]> {
    let listing = format!("{SET_UP}30 {statements}\n40 GO TO 40\n");
    desk.run_listing(
        &listing,
        &[],
        &format!("wait 200\n{commands}\nscreenshot a.png"),
    );
    pixels(&desk.read("a.png"))
}

fn at(picture: &[[u8; 3]], (x, y): (usize, usize)) -> [u8; 3] {
    picture[y * WIDTH + x]
}

#[test]
fn each_video_mode_takes_its_colours_from_the_palette() {
    // The registers of the border, the ink and the paper.
    for (statements, registers) in [
        ("OUT 254,2: POKE 22528,BIN 11010011", [10, 51, 58]),
        (
            "OUT 254,2: OUT 255,2: POKE 24576,BIN 01001101",
            [10, 21, 25],
        ),
        ("OUT 255,BIN 010110", [29, 26, 29]),
    ] {
        let picture = screenshot(&Desk::new(), statements, "");
        let seen = [BORDER, SCREEN, (SCREEN.0 + 2, SCREEN.1)].map(|place| at(&picture, place));
        assert_eq!(seen, registers.map(register), "{statements}");
    }
}

#[test]
fn a_change_in_mid_frame_shows_from_where_the_beam_is() {
    let desk = Desk::new();
    // White paper is black from the interrupt, and white after about half a frame.
    let code = desk.assemble_as_pokes(
        "ld bc,$BF3B | ld a,15 | out (c),a | ld b,$FF | frame: halt | xor a | out (c),a | \
         ld de,1100 | delay: dec de | ld a,d | or e | jr nz,delay | dec a | out (c),a | jr frame",
    );
    let picture = screenshot(&desk, &format!("{code}RANDOMIZE USR 40000"), "");
    let changes = picture.chunks(WIDTH).map(|row| row[0]).collect::<Vec<_>>();
    let first_white = changes
        .iter()
        .position(|&colour| colour == [0xFF; 3])
        .unwrap();
    assert!((200..280).contains(&first_white), "{first_white}");
    assert!(
        changes[..first_white]
            .iter()
            .all(|&colour| colour == [0; 3])
    );
    assert!(
        changes[first_white..]
            .iter()
            .all(|&colour| colour == [0xFF; 3])
    );
}

#[test]
fn its_ports_are_contended_as_port_fe_is() {
    let desk = Desk::new();
    let writes_in_a_second = |port: &str| {
        let code = desk.assemble_as_pokes(&format!(
            "ld bc,{port} | ld hl,0 | xor a | ld (23672),a | halt | again: out (c),a | inc hl | \
             ld a,(23672) | cp 60 | jr nz,again | ld b,h | ld c,l | ret"
        ));
        let listing = format!("{code}CLS: PRINT USR 40000");
        let screen = desk.run_listing(&listing, &[], "until \"0 OK\"\ntext");
        screen
            .lines()
            .next()
            .unwrap()
            .trim()
            .parse::<u16>()
            .unwrap()
    };
    let [ula, select, vacant] = ["$BFFE", "$BF3B", "$BF3D"].map(writes_in_a_second);
    assert!(
        select.abs_diff(ula) <= 1 && select + 100 < vacant,
        "{ula} {select} {vacant}"
    );
}

#[test]
fn the_palette_goes_into_snapshots_screens_and_gifs() {
    let desk = Desk::new();
    let picture = screenshot(&desk, "REM", "snapshot a.szx\nscreenshot a.scr");
    assert_eq!(
        desk.read("a.scr")[6912..],
        (0..64).map(|r| 3 * r + 1).collect::<Vec<u8>>()
    );
    for file in ["a.szx", "a.scr"] {
        assert!(pixels(&desk.convert(file, "b.png")) == picture, "{file}");
        desk.run(&[file, "--gif", "a.gif"], "wait 2\nexpect-screenshot a.png")
            .succeeded();
    }
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut frames = options.read_info(Cursor::new(desk.read("a.gif"))).unwrap();
    let frame = frames.read_next_frame().unwrap().unwrap();
    assert!(frame.buffer.chunks(4).map(|pixel| &pixel[..3]).eq(&picture));
    desk.ts2068(&["convert", "a.szx", "a.z80"])
        .said_once(0, &["cannot hold the ULAplus palette"]);
}

#[test]
fn it_can_be_read_back_reset_and_removed() {
    let desk = Desk::new();
    let listing = format!("{SET_UP}30 OUT 48955,2: PRINT \"=\";IN 65339;\".\"\n");
    desk.run_listing(
        &listing,
        &[],
        "until \"=7.\"\nreset\nwait 60\nscreenshot a.png",
    );
    assert_eq!(at(&pixels(&desk.read("a.png")), BORDER), [0xC0; 3]);
    desk.run(
        &[],
        "ulaplus off\nopen test.bas\nuntil \"=255.\"\nscreenshot a.png",
    )
    .succeeded();
    assert_eq!(at(&pixels(&desk.read("a.png")), BORDER), [0xC0; 3]);
}
