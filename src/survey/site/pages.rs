//! A site's HTML. Every text from a file goes through `escape_markup`.

use super::download::{Download, id_of};
use super::is_published;
use crate::basic;
use crate::collection::Verdict;
use crate::dialect::Dialect;
use crate::digest;
use crate::machine::picture::{HEIGHT, WIDTH};
use crate::media::catalogue::{Catalogue, Entry};
use crate::media::software::Software;
use crate::printable::{escape_markup, printable};
use crate::survey::Program;
use crate::survey::output_folder::{INDEX, PAGES, PLAYER};

const STYLES: &str = concat!(
    include_str!("../../../assets/web/common/theme.css"),
    include_str!("../../../assets/web/collection/collection.css")
);
const SEARCH: &str = include_str!("../../../assets/web/collection/search.js");
/// The files that every page shares.
pub const ASSETS: [(&str, &str); 2] = [("collection.css", STYLES), ("collection.js", SEARCH)];
/// The way from a medium's page to the site's folder.
const UP: &str = "../../";
const CONTENTS: &str = "index.html";
const MOST_COPIES_NAMED: usize = 20;

pub struct Site<'a> {
    title: String,
    all: &'a [Program],
}

fn text(text: &str) -> String {
    escape_markup(&printable(text))
}

fn page_name(program: &Program) -> String {
    let number = program.examined.id.rsplit('-').next().unwrap_or_default();
    format!("{number}.html")
}

fn page_address(program: &Program) -> String {
    format!("{PAGES}/{}/{}", id_of(program), page_name(program))
}

/// The link that starts the program, if anything can start it. `root` leads to the site's folder.
fn play_address(program: &Program, download: &Download, root: &str) -> Option<String> {
    let field =
        |(name, value): (&str, Option<&str>)| format!("{name}={}&amp;", value.unwrap_or_default());
    let launch: String = program.options().into_iter().map(field).collect();
    let address = format!(
        "{root}{PLAYER}/index.html#{launch}url=../{}",
        download.path()
    );
    program.examined.finding.can_start.then_some(address)
}

fn picture(program: &Program, root: &str) -> String {
    match program.examined.picture() {
        Some(path) => format!(
            r#"<img src="{root}{path}" width="{WIDTH}" height="{HEIGHT}" loading="lazy" alt="">"#
        ),
        None => r#"<span class="no-picture">No picture</span>"#.into(),
    }
}

/// The picture is the way to play, or else to read.
fn card(program: &Program, download: &Download) -> String {
    let (title, page) = (text(&program.title), page_address(program));
    let finding = &program.examined.finding;
    let (action, address) = match play_address(program, download, "") {
        Some(address) => ("Play", address),
        None => ("Read", page.clone()),
    };
    let mut marks = Vec::from_iter(finding.is_spectrum.then_some("Spectrum"));
    marks.extend((finding.verdict != Verdict::Runs).then_some(finding.verdict.label()));
    format!(
        r#"<li data-verdict="{}" data-name="{}"><a class="play" href="{address}" aria-label="{action} {title}">{}<b>{action}</b></a><a href="{page}">{title}</a><small>{}</small><small class="marks">{}</small></li>
"#,
        finding.verdict.name(),
        text(finding.name.as_deref().unwrap_or_default()),
        picture(program, ""),
        text(&program.medium_name()),
        marks.join(" · ")
    )
}

fn preformatted(heading: &str, body: &str) -> String {
    format!(
        "<h2>{}</h2>\n<pre tabindex=\"0\">\n{}</pre>\n",
        text(heading),
        escape_markup(body)
    )
}

impl<'a> Site<'a> {
    pub fn new(title: &str, all: &'a [Program]) -> Self {
        Self {
            title: text(title),
            all,
        }
    }

    fn page(&self, title: &str, root: &str, body: &str) -> String {
        format!(
            r#"{}
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'self'">
<title>{title}</title>
<link rel="icon" href="{root}{PLAYER}/icon.png">
<link rel="stylesheet" href="{root}{PLAYER}/collection.css">
{body}</html>
"#,
            INDEX.start
        )
    }

    fn inner_page(&self, title: &str, body: &str) -> Vec<u8> {
        let (site, title) = (&self.title, text(title));
        let body = format!(
            "<header><a href=\"{UP}index.html\">{site}</a></header>\n<main class=\"one\">\n<h1>{title}</h1>\n{body}</main>\n"
        );
        self.page(&format!("{title} · {site}"), UP, &body).into()
    }

    /// What runs comes first, and of that what has a picture.
    pub fn index(&self, media: &[(&[&Program], Download)]) -> String {
        let mut programs: Vec<(&Program, &Download)> = (media.iter())
            .flat_map(|(programs, download)| {
                programs.iter().map(move |&program| (program, download))
            })
            .collect();
        programs.sort_by_cached_key(|(program, _)| {
            let examined = &program.examined;
            (
                examined.finding.verdict,
                !examined.has_picture,
                program.title.to_lowercase(),
            )
        });
        let is_used = |verdict: &Verdict| {
            programs
                .iter()
                .any(|(program, _)| program.examined.finding.verdict == *verdict)
        };
        let option = |verdict: Verdict| {
            format!(
                "<option value=\"{}\">{}</option>",
                verdict.name(),
                verdict.label()
            )
        };
        let options: String = Verdict::ALL
            .into_iter()
            .filter(is_used)
            .map(option)
            .collect();
        let cards: String = programs
            .iter()
            .map(|(program, download)| card(program, download))
            .collect();
        let title = &self.title;
        let body = format!(
            r#"<script src="{PLAYER}/collection.js" defer></script>
<header>
<h1>{title}</h1>
<input type="search" id="search" placeholder="Search" aria-label="Search">
<select id="verdict" aria-label="Show"><option value="">All</option>{options}</select>
</header>
<main>
<p id="count" class="faint" role="status"></p>
<ul id="programs">
{cards}</ul>
</main>
"#
        );
        self.page(title, "", &body)
    }

    /// The pages and pictures of one medium, each with its name.
    pub fn pages(
        &self,
        programs: &[&Program],
        software: &Software,
        download: &Download,
    ) -> Vec<(String, Vec<u8>)> {
        let catalogue = software.catalogue();
        let mut pages = Vec::new();
        let files = file_list(programs, &catalogue, |name, content| {
            pages.push(match content {
                Readable::Picture(png) => (name, png),
                Readable::Text(title, body) => {
                    let back = format!(
                        "<p><a href=\"{CONTENTS}\">{}</a></p>\n",
                        text(&programs[0].medium_name())
                    );
                    let body = format!(
                        "{back}<pre tabindex=\"0\">\n{}</pre>\n",
                        escape_markup(&body)
                    );
                    (name, self.inner_page(&title, &body))
                }
            })
        });
        let save = format!(
            "<a class=\"button\" href=\"{UP}{}\" download>Download</a>",
            download.path()
        );
        let contents = format!("<p>{save}</p>\n{files}");
        pages.push((
            CONTENTS.into(),
            self.inner_page(&programs[0].medium_name(), &contents),
        ));
        for program in programs {
            let mut body = self.summary(program, download, &save);
            body += &listings(program, software, &catalogue);
            if programs.len() == 1 && catalogue.entries.len() > program.examined.finding.files.len()
            {
                body += &format!("<h2>Files</h2>\n{files}");
            }
            pages.push((page_name(program), self.inner_page(&program.title, &body)));
        }
        pages
    }

    /// A hash of all that [`Self::pages`] depends on. A program's id stands for its file's content,
    /// and for the emulator's version.
    pub fn inputs(&self, programs: &[&Program]) -> u64 {
        let of_program = |program: &&Program| {
            let (id, copies) = (&program.examined.id, self.links_to_copies(program));
            format!("{:?}", (&self.title, id, program.medium_name(), copies))
        };
        digest::short(programs.iter().map(of_program))
    }

    fn links_to_copies(&self, program: &Program) -> Vec<String> {
        let link = |other: &Program| {
            format!(
                "<a href=\"{UP}{}\">{}</a>",
                page_address(other),
                text(&other.medium_name())
            )
        };
        let others = program.others(self.all).filter(|other| is_published(other));
        others.take(MOST_COPIES_NAMED).map(link).collect()
    }

    fn summary(&self, program: &Program, download: &Download, save: &str) -> String {
        let finding = &program.examined.finding;
        let play = play_address(program, download, UP)
            .map(|address| format!("<a class=\"button primary\" href=\"{address}\">Play</a> "));
        let others = self.links_to_copies(program);
        let facts = [
            (finding.verdict.label(), Some(text(&finding.reason))),
            (
                "Made for",
                finding.is_spectrum.then(|| "a ZX Spectrum".into()),
            ),
            (
                "File",
                Some(format!(
                    "<a href=\"{CONTENTS}\">{}</a>",
                    text(&program.medium_name())
                )),
            ),
            ("Damage", finding.damage.as_deref().map(text)),
            ("Also in", (!others.is_empty()).then(|| others.join("<br>"))),
        ];
        let fact = |(name, value): (&str, Option<String>)| {
            Some(format!("<dt>{name}</dt><dd>{}</dd>\n", value?))
        };
        format!(
            "{}\n<p>{}{save}</p>\n<dl>\n{}</dl>\n",
            if program.examined.has_picture {
                picture(program, UP)
            } else {
                String::new()
            },
            play.unwrap_or_default(),
            facts.into_iter().filter_map(fact).collect::<String>()
        )
    }
}

fn listings(program: &Program, software: &Software, catalogue: &Catalogue) -> String {
    let finding = &program.examined.finding;
    let dialect = if finding.is_spectrum {
        Dialect::Spectrum
    } else {
        Dialect::Timex
    };
    let listing = |heading: &str, lines: &[u8]| preformatted(heading, &basic::list(lines, dialect));
    if finding.files.is_empty() {
        // A cartridge or a snapshot.
        let lines = software.first_program().unwrap_or_default();
        return if lines.is_empty() {
            String::new()
        } else {
            listing("Listing", &lines)
        };
    }
    let entries = finding
        .files
        .iter()
        .filter_map(|&index| catalogue.entries.get(index));
    let of_entry = |entry: &Entry| {
        Some(listing(
            &format!("Listing of \"{}\"", entry.path()),
            &entry.program()?,
        ))
    };
    entries.filter_map(of_entry).collect()
}

enum Readable {
    /// A title, and the text.
    Text(String, String),
    Picture(Vec<u8>),
}

/// A row for each file of a tape or disk. `add` gets what can be read of one, with a name for that.
fn file_list(
    programs: &[&Program],
    catalogue: &Catalogue,
    mut add: impl FnMut(String, Readable),
) -> String {
    let mut rows = String::new();
    for (index, entry) in catalogue.entries.iter().enumerate() {
        let program = programs
            .iter()
            .find(|program| program.examined.finding.files.contains(&index));
        let mut add = |extension: &str, content: Readable| {
            let name = format!("file-{}.{extension}", index + 1);
            add(name.clone(), content);
            Some(name)
        };
        let address = if let Some(program) = program {
            Some(page_name(program))
        } else if let Some(body) = entry.text() {
            add("html", Readable::Text(entry.path(), body))
        } else if let Ok(png) = entry.export("png", Dialect::Timex) {
            add("png", Readable::Picture(png))
        } else {
            None
        };
        let details = text(&entry.damage().unwrap_or_else(|| entry.describe()));
        rows += &match address {
            Some(address) => format!("<li><a href=\"{address}\">{details}</a></li>\n"),
            None => format!("<li>{details}</li>\n"),
        };
    }
    format!("<ul class=\"files\">\n{rows}</ul>\n")
}
