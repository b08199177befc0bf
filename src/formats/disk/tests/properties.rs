//! Seeded properties of all the readers.

use fastrand::Rng;

use super::*;
use crate::formats::disk::larken;

const EVERY_DOS: [Dos; 4] = [Dos::Larken, Dos::Oliger, Dos::Aerco, Dos::Tos];

fn random_file(random: &mut Rng, dos: Dos, number: usize) -> DiskFile {
    let extensions = match dos {
        Dos::Larken => [".B1", ".C1", ".Cs"],
        Dos::Aerco => [".bas", ".bin", ".scr"],
        Dos::Oliger | Dos::Tos => ["", ".c", ".s"],
    };
    let kind = random.usize(..extensions.len());
    let name = format!("{}{number}{}", random.alphabetic(), extensions[kind]);
    let edge = random
        .choice([SECTOR_SIZE, 5090, TRACK_SIZE, 16_384])
        .unwrap();
    let size = random.choice([1..16_000, edge - 24..edge + 2]).unwrap();
    let size = random.usize(size);
    let lines: Vec<_> = (0..size.div_ceil(LINE_SIZE))
        .map(|_| random.usize(10..90))
        .collect();
    match kind {
        0 if random.bool() => program_of(&name, NO_START_LINE, &lines),
        0 => with_variable(program_of(&name, random.u16(1..10_000), &lines)),
        1 => code(&name, size),
        _ => screen(&name),
    }
}

/// Calls `test` with several random disks of each DOS. A failure's output ends with its seed.
fn for_each_disk(count: u64, mut test: impl FnMut(&mut Rng, Dos, &[u8], &[DiskFile])) {
    for seed in 0..count {
        for dos in EVERY_DOS {
            println!("{dos:?}, seed {seed}");
            let random = &mut Rng::with_seed(seed);
            let numbers = 0..random.usize(1..8);
            let files: Vec<_> = numbers.map(|n| random_file(random, dos, n)).collect();
            test(random, dos, &builder::image(dos, &files), &files);
        }
    }
}

/// An offset in the part of an image that holds the directory and the files.
fn used_offset(random: &mut Rng, dos: Dos, image: &[u8], files: &[DiskFile]) -> usize {
    let last = files.last().unwrap().data.as_ref().unwrap();
    let end = match dos {
        _ if last.len() < 8 => image.len(),
        _ => find(image, &last[..last.len().min(24)]) + last.len(),
    };
    random.usize(..end.min(image.len()))
}

/// Asserts that each file that `image` gives as whole is one of `files`, exactly.
fn assert_nothing_false(image: &[u8], files: &[DiskFile]) {
    for file in read(image).into_iter().flat_map(|disk| disk.files) {
        let name = file.name.escape_ascii();
        assert!(file.data.is_err() || files.contains(&file), "{name}");
    }
}

#[test]
fn what_is_written_reads_back() {
    for_each_disk(50, |_, _, image, files| check(image, files, &[], &[]));
}

#[test]
fn a_cut_gives_nothing_false() {
    for_each_disk(50, |random, dos, image, files| {
        let end = used_offset(random, dos, image, files);
        assert_nothing_false(&image[..end], files);
    });
}

#[test]
fn a_blank_sector_gives_nothing_false_and_spoils_one_file_at_most() {
    for_each_disk(50, |random, dos, image, files| {
        let size = if dos == Dos::Tos { 256 } else { SECTOR_SIZE };
        let offset = used_offset(random, dos, image, files) / size * size;
        let blanked = patched(image, offset, &vec![BLANK; size]);
        assert_nothing_false(&blanked, files);
        if dos != Dos::Tos && offset >= TRACK_SIZE {
            let found = read(&blanked).unwrap().files;
            assert_eq!(found.len(), files.len());
            assert!(found.iter().filter(|file| file.data.is_err()).count() <= 1);
        }
    });
}

#[test]
fn a_lost_or_repeated_sector_gives_nothing_false() {
    for_each_disk(50, |random, dos, image, files| {
        let sector = used_offset(random, dos, image, files) / SECTOR_SIZE;
        assert_nothing_false(&without_sector(image, 0, sector), files);
        assert_nothing_false(&with_sector_twice(image, 0, sector), files);
    });
}

#[test]
fn a_lost_side_or_every_odd_track_lost_gives_nothing_false() {
    for_each_disk(50, |_, dos, image, files| {
        let image = match dos {
            Dos::Tos => return,
            Dos::Aerco => image.to_vec(),
            Dos::Larken => patched(image, larken::CYLINDERS, &[80]),
            Dos::Oliger => builder::oliger_image(files, 80, 2),
        };
        assert_nothing_false(&side_0(&image), files);
        assert_nothing_false(&halved(&image), files);
    });
}

/// Walks a program's lines with none of the readers' code.
fn has_unbroken_lines(mut program: &[u8], dos: Dos) -> bool {
    while let [0..0x40, _, low, high, rest @ ..] = program {
        match rest.split_at_checked(u16::from_le_bytes([*low, *high]).into()) {
            Some(([.., b'\r'], next)) => program = next,
            Some(_) => return false,
            None => return dos == Dos::Tos,
        }
    }
    true
}

#[test]
fn noise_never_panics_and_gives_no_broken_program_as_whole() {
    for_each_disk(100, |random, dos, image, files| {
        let directory = if dos == Dos::Tos { 0x4500 } else { 0 };
        let mut noisy = image.to_vec();
        for _ in 0..random.usize(1..12) {
            let in_directory = directory + random.usize(..0x700);
            noisy[in_directory] = random.u8(..);
        }
        let offset = used_offset(random, dos, image, files);
        let end = noisy.len().min(offset + random.usize(..600));
        random.fill(&mut noisy[offset..end]);
        for file in read(&noisy).into_iter().flat_map(|disk| disk.files) {
            match &file.data {
                Ok(data) => assert!(has_unbroken_lines(&data[..file.program_length.into()], dos)),
                Err(cause) => assert!(!cause.is_empty()),
            }
        }
    });
}
