//! Finds the tracks in a raw image, and reads files from them.
//!
//! A raw image does not say which tracks it holds, and where an imager dropped or repeated a sector,
//! all that follows has slipped. So each DOS names landmarks: things that its directory implies,
//! such as a header at the start of a track. The layout that shows the most of them is taken, and
//! the places where they turn up give the slip.

use std::ops::Range;

use super::catalog::Catalog;
use super::contents::{FileContents, is_filler};
use super::field;
use super::layout::{ImageView, SECTOR_SIZE, SECTORS_PER_TRACK, TRACK_SIZE, Track, TrackLayout};

/// The sectors of two tracks.
const MAX_SLIP: isize = 2 * SECTORS_PER_TRACK as isize;
/// Imagers often read two cylinders more or fewer than the disk has.
const SIZE_TOLERANCE: usize = 5 * TRACK_SIZE;
const USUAL_CYLINDERS: [usize; 2] = [40, 80];
/// A disk with more cylinders than this was written by an 80-track drive.
const MAX_WIDE_CYLINDERS: usize = 45;

// What each kind of evidence counts for in the choice of a layout.
const HINT_WEIGHT: usize = 1;
const PROOF_WEIGHT: usize = 4;
/// In a wrong layout, the first few proofs are found too, but look as if they have slipped.
const SLIPPED_PROOF_WEIGHT: usize = 3;
/// The image has the very size and sides that the disk declares.
const GEOMETRY_WEIGHT: usize = 3;

/// What a disk says about its own size.
#[derive(Clone, Copy)]
pub struct DiskGeometry {
    pub cylinders: usize,
    pub sides: usize,
}

/// A byte of the disk: a track, and an offset in it.
pub type TrackOffset = (Track, usize);

pub struct Landmark<'a> {
    /// The first and last bytes whose position the landmark confirms.
    span: [TrackOffset; 2],
    is_proof: bool,
    is_in: Box<dyn Fn(ImageView) -> bool + 'a>,
}

impl<'a> Landmark<'a> {
    /// A landmark that does not occur by chance, and so is searched for.
    pub fn proof(span: [TrackOffset; 2], is_in: impl Fn(ImageView) -> bool + 'a) -> Self {
        Self {
            span,
            is_proof: true,
            is_in: Box::new(is_in),
        }
    }

    /// A landmark that may occur by chance. It shows a new slip only if the image's size shows it too.
    pub fn hint(span: [TrackOffset; 2], is_in: impl Fn(ImageView) -> bool + 'a) -> Self {
        Self {
            span,
            is_proof: false,
            is_in: Box::new(is_in),
        }
    }

    /// For a DOS that writes whole tracks: the unused sectors that follow each run of tracks in use.
    pub fn ends_of_runs(in_use: impl Iterator<Item = Track>) -> Vec<Self> {
        let in_use: Vec<_> = in_use.map(|track| track.number(2)).collect();
        let highest = in_use.iter().copied().max();
        let end_of = |number: usize| {
            let track = Track::numbered(number, 2);
            // Files are full of zeros, so those count as unused only where no file can follow.
            let is_highest = highest == Some(number);
            Self::hint([(track, TRACK_SIZE - 1); 2], move |view| {
                let end = SECTORS_PER_TRACK as isize;
                let next = view.sector(track, end);
                let is_unused = is_filler(next) || is_highest && next.iter().all(|&byte| byte == 0);
                next.len() == SECTOR_SIZE && is_unused && view.sector(track, end - 1) != next
            })
        };
        let is_last = |number: &usize| in_use.contains(number) && !in_use.contains(&(number + 1));
        (0..=highest.unwrap_or(0))
            .filter(is_last)
            .map(end_of)
            .collect()
    }

    /// The first of `slips` at which the landmark is found.
    fn find(&self, view: ImageView, slips: impl IntoIterator<Item = isize>) -> Option<isize> {
        let is_at = |&slip: &isize| (self.is_in)(ImageView { slip, ..view });
        slips.into_iter().find(is_at)
    }
}

/// The sectors by which an image, once its slip is undone, is over the nearest whole cylinder.
fn extra_sectors(view: ImageView) -> isize {
    let cylinder = (view.layout.sides * SECTORS_PER_TRACK) as isize;
    let sectors = (view.image.len() / SECTOR_SIZE) as isize - view.slip;
    (sectors + cylinder / 2).rem_euclid(cylinder) - cylinder / 2
}

/// How well one layout explains an image.
struct Survey {
    layout: TrackLayout,
    score: usize,
    /// Whether the image is near the size that the whole disk has in this layout.
    fits_size: bool,
    /// Offsets in the image as it should be, each with the slip that was found there.
    slips: Vec<(usize, isize)>,
}

impl Survey {
    fn new(
        image: &[u8],
        layout: TrackLayout,
        geometry: Option<DiskGeometry>,
        landmarks: &[Landmark],
    ) -> Self {
        let fits = |cylinders| {
            (layout.step == 1 || cylinders > MAX_WIDE_CYLINDERS)
                && layout.image_size(cylinders).abs_diff(image.len()) <= SIZE_TOLERANCE
                && image.len().is_multiple_of(SECTOR_SIZE)
        };
        let fits_size = match geometry {
            Some(geometry) => fits(geometry.cylinders),
            None => USUAL_CYLINDERS.into_iter().any(fits),
        };
        let is_declared =
            layout.step == 1 && geometry.is_some_and(|declared| declared.sides == layout.sides);
        let mut survey = Self {
            layout,
            score: GEOMETRY_WEIGHT * usize::from(fits_size && is_declared),
            fits_size,
            slips: Vec::new(),
        };

        let view = ImageView::new(image, layout, 0);
        // The slip at the image's end, going by its size and the slip so far.
        let final_slip = |slip| match fits_size {
            true => slip + extra_sectors(ImageView { slip, ..view }),
            false => slip,
        };
        let (proofs, hints): (Vec<_>, Vec<_>) = landmarks.iter().partition(|mark| mark.is_proof);
        let any_slip = || (0..=MAX_SLIP).flat_map(|slip| [-slip, slip]).skip(1);
        let found: Vec<_> = (proofs.into_iter())
            .filter_map(|proof| Some((proof, proof.find(view, any_slip())?)))
            .collect();
        for &(proof, slip) in &found {
            // A proof that is a track or more away may be in another copy of its file.
            let is_credible = slip.unsigned_abs() < SECTORS_PER_TRACK
                || slip == final_slip(0)
                || found.iter().filter(|(_, other)| *other == slip).count() > 1;
            if is_credible {
                let weight = if slip == 0 {
                    PROOF_WEIGHT
                } else {
                    SLIPPED_PROOF_WEIGHT
                };
                survey.confirm(proof, slip, weight);
            }
        }
        for hint in hints {
            let (track, offset) = hint.span[0];
            let slip = survey.slip_before(layout.offset(track).unwrap_or(0) + offset);
            match [slip, final_slip(slip)].map(|slip| hint.find(view, [slip])) {
                // A hint that fits both slips shows neither.
                [Some(first), Some(second)] if first != second => survey.score += HINT_WEIGHT,
                [Some(slip), _] | [_, Some(slip)] => survey.confirm(hint, slip, HINT_WEIGHT),
                [None, None] => {}
            }
        }
        survey
    }

    /// Hints may occur by chance, so a narrow lead counts only for the layout of a sound image.
    fn is_rival_of(&self, best: &Self) -> bool {
        let lead = best.score - self.score;
        match (best.fits_size, self.fits_size) {
            (true, false) => false,
            (false, true) => lead < SLIPPED_PROOF_WEIGHT,
            (true, true) if best.layout != TrackLayout::WHOLE => lead <= HINT_WEIGHT,
            _ => lead == 0,
        }
    }

    fn confirm(&mut self, landmark: &Landmark, slip: isize, weight: usize) {
        self.score += weight;
        for (track, offset) in landmark.span {
            let start = self.layout.offset(track);
            self.slips.extend(start.map(|at| (at + offset, slip)));
        }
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

pub struct Tracks<'a> {
    image: &'a [u8],
    geometry: Option<DiskGeometry>,
    survey: Survey,
    /// Layouts that neither the landmarks nor the size rule out.
    rivals: Vec<Survey>,
}

impl<'a> Tracks<'a> {
    pub fn find(image: &'a [u8], geometry: Option<DiskGeometry>, landmarks: &[Landmark]) -> Self {
        let survey = |layout| Survey::new(image, layout, geometry, landmarks);
        let sides = geometry.map_or(2, |geometry| geometry.sides);
        let rank = |survey: &Survey| (survey.score, survey.fits_size, survey.layout.sides == sides);
        let [mut best, mut others @ ..] = TrackLayout::ALL.map(survey);
        for other in &mut others {
            if rank(other) > rank(&best) {
                std::mem::swap(other, &mut best);
            }
        }
        let rivals = others.into_iter().filter(|other| other.is_rival_of(&best));
        Self {
            image,
            geometry,
            rivals: rivals.collect(),
            survey: best,
        }
    }

    fn view(&self, slip: isize) -> ImageView<'a> {
        ImageView::new(self.image, self.survey.layout, slip)
    }

    /// Whether sectors were lost or gained between the landmarks on either side of these offsets.
    /// After the last landmark, only the image's size can show that.
    fn has_slip_near(&self, first: usize, last: usize) -> bool {
        let slip = self.survey.slip_before(first);
        match self.survey.slip_after(last) {
            Some(later) => later != slip,
            None => self.survey.fits_size && extra_sectors(self.view(slip)) != 0,
        }
    }

    /// Whether the layout has the image's size, and has not been ruled out.
    fn may_fit(&self, layout: TrackLayout) -> bool {
        let mut surveys = self.rivals.iter().chain([&self.survey]);
        surveys.any(|survey| survey.layout == layout && survey.fits_size)
    }

    /// Starts a catalog with what is wrong with the image as a whole.
    pub fn catalog(&self) -> Catalog {
        // Where the layout is unsure, only the image's size can say what is missing.
        let layout = match self.geometry {
            _ if self.rivals.is_empty() => self.survey.layout,
            Some(DiskGeometry { sides, .. }) => TrackLayout { sides, step: 1 },
            None => TrackLayout::WHOLE,
        };
        let mut catalog = Catalog::default();
        if layout.step > 1 {
            catalog.note("every odd track is missing, as when 80 tracks are imaged as 40");
        } else if self.may_fit(TrackLayout::HALVED)
            && (self.survey.layout == TrackLayout::HALVED || !self.may_fit(TrackLayout::WHOLE))
        {
            catalog.note("half of the tracks are missing, probably the odd ones");
            return catalog;
        }
        if self.geometry.is_some_and(|disk| disk.sides > layout.sides) {
            catalog.note("only one of the disk's two sides was imaged");
        }
        let is_short = |disk: DiskGeometry| {
            self.image.len() + SIZE_TOLERANCE < layout.image_size(disk.cylinders)
        };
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
        contents: &mut FileContents,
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
        if self.has_slip_near(start, start + last) {
            doubt(format!("uses {track}, near which sectors have slipped"));
        }
        if self
            .rivals
            .iter()
            .any(|survey| survey.layout.offset(track) != offset)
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
    ) -> Result<FileContents, String> {
        let end = skip + length;
        let Some(list) = list.get(..end.div_ceil(TRACK_SIZE)) else {
            return Err("is longer than the tracks that it has".into());
        };
        let mut contents = FileContents::default();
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
