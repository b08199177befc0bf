//! The ways in which a raw image, which is only a run of sectors, may hold a disk's tracks.

use std::fmt::{self, Display};

use super::contents::is_filler;
use super::field;

pub const SECTOR_SIZE: usize = 512;
pub const SECTORS_PER_TRACK: usize = 10;
pub const TRACK_SIZE: usize = SECTORS_PER_TRACK * SECTOR_SIZE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Track {
    pub cylinder: usize,
    pub side: usize,
}

impl Track {
    /// The track with this number, where the tracks of each cylinder are counted before the next's.
    pub fn numbered(number: usize, sides: usize) -> Self {
        Self {
            cylinder: number / sides,
            side: number % sides,
        }
    }

    pub fn number(self, sides: usize) -> usize {
        self.cylinder * sides + self.side
    }
}

impl Display for Track {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let side = if self.side == 0 { "" } else { " of side 1" };
        write!(formatter, "track {}{side}", self.cylinder)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TrackLayout {
    /// The sides that were imaged.
    pub sides: usize,
    /// 2 if the imager stepped over every odd cylinder, as is right only for a 40-track disk.
    pub step: usize,
}

impl TrackLayout {
    pub const WHOLE: Self = Self { sides: 2, step: 1 };
    pub const HALVED: Self = Self { sides: 2, step: 2 };
    /// The likeliest comes first.
    pub const ALL: [Self; 4] = [
        Self::WHOLE,
        Self { sides: 1, step: 1 },
        Self::HALVED,
        Self { sides: 1, step: 2 },
    ];

    /// Where a track starts in an image that has neither lost nor gained a sector.
    pub fn offset(self, track: Track) -> Option<usize> {
        let is_imaged = track.side < self.sides && track.cylinder.is_multiple_of(self.step);
        is_imaged.then(|| (track.cylinder / self.step * self.sides + track.side) * TRACK_SIZE)
    }

    pub fn image_size(self, cylinders: usize) -> usize {
        cylinders.div_ceil(self.step) * self.sides * TRACK_SIZE
    }
}

/// An image, read on one assumption about where its tracks are.
#[derive(Clone, Copy)]
pub struct ImageView<'a> {
    pub image: &'a [u8],
    pub layout: TrackLayout,
    /// The sectors that the image has gained before the tracks in question, or lost if negative.
    pub slip: isize,
}

impl<'a> ImageView<'a> {
    pub fn new(image: &'a [u8], layout: TrackLayout, slip: isize) -> Self {
        Self {
            image,
            layout,
            slip,
        }
    }

    fn bytes(self, track: Track, first_sector: isize, size: usize) -> &'a [u8] {
        let distance = (self.slip + first_sector) * SECTOR_SIZE as isize;
        let start = self.layout.offset(track);
        match start.and_then(|start| start.checked_add_signed(distance)) {
            Some(start) => field(self.image, start, size),
            None => &[],
        }
    }

    /// As much of a track as the image has.
    pub fn track(self, track: Track) -> &'a [u8] {
        self.bytes(track, 0, TRACK_SIZE)
    }

    /// A sector, counted through the image from a track's start. It is empty outside the image.
    pub fn sector(self, track: Track, number: isize) -> &'a [u8] {
        self.bytes(track, number, SECTOR_SIZE)
    }

    pub fn is_written(self, track: Track, number: isize) -> bool {
        !is_filler(self.sector(track, number))
    }

    /// Whether the image has this sector, and it is filler.
    pub fn is_blank(self, track: Track, number: isize) -> bool {
        let sector = self.sector(track, number);
        !sector.is_empty() && is_filler(sector)
    }
}
