//! Finds the tracks in a raw image, and reads files from them.
//!
//! A raw image does not say which tracks it holds, and where an imager dropped or repeated a sector,
//! all that follows has slipped. So each DOS names landmarks: things that its directory implies,
//! such as a header at the start of a track. The layout that shows the most of them is taken, and
//! the places where they turn up give the slip.

use std::ops::Range;

use super::catalog::Catalog;
use super::contents::{Contents, is_filler};
use super::field;
use super::layout::{Layout, SECTOR_SIZE, SECTORS_PER_TRACK, TRACK_SIZE, Track, View};

const MAX_SLIP: isize = SECTORS_PER_TRACK as isize - 1;
/// Imagers often read two cylinders more or fewer than the disk has.
const SIZE_TOLERANCE: usize = 5 * TRACK_SIZE;
const USUAL_CYLINDERS: [usize; 2] = [40, 80];
/// A disk with more cylinders than this was written by an 80-track drive.
const MAX_WIDE_CYLINDERS: usize = 45;
/// In the choice of a layout, a proof counts as this many hints.
const PROOF_WEIGHT: usize = 4;

/// What a disk says about its own size.
#[derive(Clone, Copy)]
pub struct Geometry {
    pub cylinders: usize,
    pub sides: usize,
}

/// A byte of the disk: a track, and an offset in it.
pub type Place = (Track, usize);

pub struct Landmark<'a> {
    /// The first and last bytes whose position the landmark confirms.
    span: [Place; 2],
    is_proof: bool,
    is_in: Box<dyn Fn(View) -> bool + 'a>,
}

impl<'a> Landmark<'a> {
    /// A landmark that does not occur by chance, and so is searched for.
    pub fn proof(span: [Place; 2], is_in: impl Fn(View) -> bool + 'a) -> Self {
        Self {
            span,
            is_proof: true,
            is_in: Box::new(is_in),
        }
    }

    /// A landmark that may occur by chance. It shows a slip only if the image's size shows the same.
    pub fn hint(span: [Place; 2], is_in: impl Fn(View) -> bool + 'a) -> Self {
        Self {
            span,
            is_proof: false,
            is_in: Box::new(is_in),
        }
    }

    /// For a DOS that writes whole tracks: the unused sectors that follow the last track in use.
    pub fn end_of_data(tracks: impl Iterator<Item = Track>) -> Option<Self> {
        let last = tracks.max_by_key(|track| (track.cylinder, track.side))?;
        Some(Self::hint([(last, TRACK_SIZE - 1); 2], move |view| {
            let end = SECTORS_PER_TRACK as isize;
            let next = view.sector(last, end);
            let is_unused = is_filler(next) || next.iter().all(|&byte| byte == 0);
            next.len() == SECTOR_SIZE && is_unused && view.sector(last, end - 1) != next
        }))
    }

    /// The smallest slip at which the landmark is found.
    fn find(&self, view: View) -> Option<isize> {
        let is_at = |&slip: &isize| (self.is_in)(View { slip, ..view });
        if self.is_proof {
            (0..=MAX_SLIP).flat_map(|slip| [-slip, slip]).find(is_at)
        } else {
            [0, extra_sectors(view)].into_iter().find(is_at)
        }
    }
}

/// By how many sectors an image's size is over the nearest whole number of cylinders.
fn extra_sectors(view: View) -> isize {
    let cylinder = (view.layout.sides * SECTORS_PER_TRACK) as isize;
    let sectors = (view.image.len() / SECTOR_SIZE) as isize;
    (sectors + cylinder / 2) % cylinder - cylinder / 2
}

/// How well one layout explains an image.
struct Survey {
    layout: Layout,
    score: usize,
    fits_size: bool,
    /// Offsets in the image as it should be, each with the slip that was found there.
    slips: Vec<(usize, isize)>,
}

impl Survey {
    fn new(view: View, geometry: Option<Geometry>, landmarks: &[Landmark]) -> Self {
        let layout = view.layout;
        let fits = |&cylinders: &usize| {
            could_have(layout, cylinders)
                && layout.image_size(cylinders).abs_diff(view.image.len()) <= SIZE_TOLERANCE
        };
        let mut survey = Self {
            layout,
            score: 0,
            fits_size: match geometry {
                Some(geometry) => fits(&geometry.cylinders),
                None => USUAL_CYLINDERS.iter().any(fits),
            },
            slips: Vec::new(),
        };
        for landmark in landmarks {
            let Some(slip) = landmark.find(view) else {
                continue;
            };
            survey.score += if landmark.is_proof { PROOF_WEIGHT } else { 1 };
            for (track, offset) in landmark.span {
                let start = layout.offset(track);
                survey.slips.extend(start.map(|at| (at + offset, slip)));
            }
        }
        survey
    }

    fn slip_before(&self, offset: usize) -> isize {
        let earlier = self.slips.iter().filter(|(at, _)| *at <= offset);
        earlier
            .max_by_key(|(at, _)| at)
            .map_or(0, |&(_, slip)| slip)
    }

    fn slip_after(&self, offset: usize) -> Option<isize> {
        let later = self.slips.iter().filter(|(at, _)| *at >= offset);
        later.min_by_key(|(at, _)| at).map(|&(_, slip)| slip)
    }
}

fn could_have(layout: Layout, cylinders: usize) -> bool {
    layout.step == 1 || cylinders > MAX_WIDE_CYLINDERS
}

pub struct Tracks<'a> {
    image: &'a [u8],
    geometry: Option<Geometry>,
    survey: Survey,
    /// Layouts that neither the landmarks nor the size rule out.
    rivals: Vec<Layout>,
}

impl<'a> Tracks<'a> {
    pub fn find(image: &'a [u8], geometry: Option<Geometry>, landmarks: &[Landmark]) -> Self {
        let survey = |layout| {
            let slip = 0;
            Survey::new(
                View {
                    image,
                    layout,
                    slip,
                },
                geometry,
                landmarks,
            )
        };
        let sides = geometry.map_or(2, |geometry| geometry.sides);
        let rank = |survey: &Survey| (survey.score, survey.fits_size, survey.layout.sides == sides);
        let [first, others @ ..] = Layout::ALL;
        let mut best = survey(first);
        let mut scores = vec![(first, best.score)];
        for layout in others {
            if geometry.is_none_or(|geometry| could_have(layout, geometry.cylinders)) {
                let other = survey(layout);
                scores.push((layout, other.score));
                if rank(&other) > rank(&best) {
                    best = other;
                }
            }
        }
        scores.retain(|&(_, score)| score == best.score && !best.fits_size);
        Self {
            image,
            geometry,
            survey: best,
            rivals: scores.into_iter().map(|(layout, _)| layout).collect(),
        }
    }

    fn view(&self, slip: isize) -> View<'a> {
        View {
            image: self.image,
            layout: self.survey.layout,
            slip,
        }
    }

    /// Starts a catalog with what is wrong with the image as a whole.
    pub fn catalog(&self) -> Catalog {
        let layout = self.survey.layout;
        let mut catalog = Catalog::default();
        if layout.step > 1 {
            catalog.note("every odd track is missing: an 80-track disk was imaged as 40 tracks");
        }
        if self.geometry.is_some_and(|disk| disk.sides > layout.sides) {
            catalog.note("only one of the disk's two sides was imaged");
        }
        let is_short =
            |disk: Geometry| self.image.len() + SIZE_TOLERANCE < layout.image_size(disk.cylinders);
        if self.survey.slips.iter().any(|&(_, slip)| slip != 0) {
            catalog.note("the image has lost or gained sectors, which moved those after them");
        } else if self.geometry.is_some_and(is_short) || extra_sectors(self.view(0)) < 0 {
            catalog.note("the image is shorter than the disk");
        }
        catalog
    }

    /// As much of a track as the image has, unchecked.
    pub fn bytes(&self, track: Track) -> &'a [u8] {
        let offset = self.survey.layout.offset(track).unwrap_or(0);
        self.view(self.survey.slip_before(offset)).track(track)
    }

    /// The first `size` bytes of a track, or else what a file that needs them lacks.
    pub fn start(&self, track: Track, size: usize) -> Result<&'a [u8], String> {
        let bytes = self.bytes(track);
        bytes.get(..size).ok_or_else(|| {
            let part = if bytes.is_empty() { "" } else { "part of " };
            format!("lacks {part}{track}, which is not in the image")
        })
    }

    /// Adds a part of a track to a file.
    pub fn append(
        &self,
        contents: &mut Contents,
        track: Track,
        part: Range<usize>,
    ) -> Result<(), String> {
        if part.is_empty() {
            return Ok(());
        }
        let bytes = &self.start(track, part.end)?[part.start..];
        let whole = self.bytes(track);
        let last = part.end - 1;
        let mut sectors = part.start / SECTOR_SIZE..=last / SECTOR_SIZE;
        if sectors.any(|number| is_filler(field(whole, number * SECTOR_SIZE, SECTOR_SIZE))) {
            return Err(format!("has a blank or unread sector on {track}"));
        }

        let offset = self.survey.layout.offset(track);
        let start = offset.unwrap_or(0);
        let last_sector = (last - last % SECTOR_SIZE).saturating_sub(part.start);
        let mut doubt = |cause| contents.doubt(contents.bytes.len() + last_sector, cause);
        let later_slip = self.survey.slip_after(start + last);
        if later_slip.is_some_and(|slip| slip != self.survey.slip_before(start)) {
            doubt(format!("uses {track}, near which sectors have slipped"));
        }
        if self
            .rivals
            .iter()
            .any(|rival| rival.offset(track) != offset)
        {
            doubt(format!("uses {track}, whose place in the image is unsure"));
        }
        contents.bytes.extend_from_slice(bytes);
        Ok(())
    }

    /// Reads `length` bytes that run through `list`, from `skip` bytes into its first track.
    /// `is_shared` says which of the tracks another file may own.
    pub fn read(
        &self,
        list: &[Track],
        skip: usize,
        length: usize,
        is_shared: &dyn Fn(Track) -> bool,
    ) -> Result<Contents, String> {
        let end = skip + length;
        let Some(list) = list.get(..end.div_ceil(TRACK_SIZE)) else {
            return Err("is longer than the tracks that it has".into());
        };
        let mut contents = Contents::default();
        for (index, &track) in list.iter().enumerate() {
            if list[..index].contains(&track) {
                return Err(format!("lists {track} twice"));
            }
            if is_shared(track) {
                let cause = format!("shares {track} with another file");
                contents.doubt(contents.bytes.len(), cause);
            }
            let start = if index == 0 { skip } else { 0 };
            let part = start..TRACK_SIZE.min(end - index * TRACK_SIZE);
            self.append(&mut contents, track, part)?;
        }
        Ok(contents)
    }
}
