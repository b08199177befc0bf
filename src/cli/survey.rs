//! `survey` and `publish`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use crate::collection::Verdict;
use crate::host::console::print_line;
use crate::printable::printable;
use crate::survey::site::{self, Player};
use crate::survey::{self, OutputFolder, Survey};

#[derive(Args)]
pub struct SurveyArguments {
    /// Files to try, or folders to search
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// The folder for the results. A second run into it tries only the files that have changed
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,

    /// How many files to try in parallel [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

#[derive(Args)]
pub struct PublishArguments {
    #[command(flatten)]
    survey: SurveyArguments,

    /// The web player, as `scripts/web --out` writes it [default: the one that came with ts2068]
    #[arg(long, value_name = "SITE")]
    player: Option<PathBuf>,

    /// The site's heading
    #[arg(long, value_name = "TEXT", default_value = "TS 2068 programs")]
    title: String,
}

pub fn survey(arguments: &SurveyArguments) -> Result<()> {
    let folder = OutputFolder::new(&arguments.output, &arguments.paths)?;
    ensure!(
        !folder.has_site(),
        "{}: a survey would leave the site here out of date; use `publish`, or another folder",
        arguments.output.display()
    );
    run(arguments, &folder)?;
    print_line(printable(folder.path("collection.csv").display()))
}

pub fn publish(arguments: &PublishArguments) -> Result<()> {
    let player = Player::find(arguments.player.as_deref())?;
    let folder = OutputFolder::new(&arguments.survey.output, &arguments.survey.paths)?;
    site::check(&folder)?;
    let survey = run(&arguments.survey, &folder)?;
    let count = site::write(&survey.programs, &arguments.title, &player, &folder)?;
    let index = printable(folder.path("index.html").display());
    print_line(format_args!("{index}, with {count} of them"))
}

fn run(arguments: &SurveyArguments, folder: &OutputFolder) -> Result<Survey> {
    let sources = survey::find(&arguments.paths)?;
    let threads = arguments.jobs.map_or(0, NonZeroUsize::get);
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build_global()?;
    let survey = Survey::run(&sources, folder)?;
    let (files, tried) = (sources.len(), survey.tried);
    print_line(format_args!(
        "files: {files}, of which {tried} tried, and {} known already",
        files - tried
    ))?;
    for verdict in Verdict::ALL {
        let has_it = |program: &&survey::Program| program.examined.finding.verdict == verdict;
        let count = survey.programs.iter().filter(has_it).count();
        print_line(format_args!("{count:>7} {}", verdict.name()))?;
    }
    Ok(survey)
}
