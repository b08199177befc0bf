//! The script commands that a recording is made of. One row says how each is read and written.

mod argument;
pub mod scanner;
mod strokes;

use std::fmt;
use std::path::PathBuf;

use anyhow::Result;

use crate::basic;
use crate::firmware::font::Font;
use crate::machine::Model;
use crate::media::SpectrumMode;
use crate::media::catalogue::Choice;
use crate::operator::Operator;
use crate::operator::typing::{Stroke, Typist};
use argument::Argument;
use scanner::Scanner;

pub use argument::{FramesOr, PastedText, quote};

/// How long a script's `until` and its like wait, unless they are given a limit.
pub const UNTIL_FRAMES: u32 = 3600;

/// Makes an enum from rows of a name, a variant and its arguments.
macro_rules! commands {
    ($(#[$doc:meta])* $commands:ident {
        $($(#[$note:meta])* $name:literal $variant:ident $(($($argument:ident: $kind:ty),+))?,)+
    }) => {
        $(#[$doc])*
        #[derive(Clone, PartialEq)]
        pub enum $commands {
            $($(#[$note])* $variant $(($($kind),+))?,)+
        }

        impl $commands {
            /// Reads the arguments of the command with this name, in lower case, if it is one of these.
            pub fn read(name: &str, scanner: &mut Scanner) -> Result<Option<Self>> {
                Ok(Some(match name {
                    $($name => Self::$variant $(($(<$kind>::read(scanner)?),+))?,)+
                    _ => return Ok(None),
                }))
            }
        }

        impl fmt::Display for $commands {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                let words = match self {
                    $(Self::$variant $(($($argument),+))? => vec![$name.into() $($(, $argument.write())+)?],)+
                };
                formatter.write_str(words.join(" ").trim_end())
            }
        }
    };
}

commands! {
    /// What reaches the machine at once, from a player or from a script.
    InputEvent {
        "press" Press(stroke: Stroke),
        "release" Release(stroke: Stroke),
        "release-all" ReleaseAll,
        "drop-key" DropKey,
        "paste" Paste(text: PastedText),
        "poke" Poke(bytes_at: (u16, Vec<u8>)),
        "reset" Reset,
        "nmi" Nmi,
        "rewind" RewindTape,
        "kempston" Kempston(is_on: bool),
        "ulaplus" UlaPlus(is_on: bool),
        "font" Font(font: Font),
        "printer" AttachPrinter,
        "real-tape" UseRealTape,
        "loop-tape" LoopTape(is_on: bool),
    }
}

commands! {
    /// What takes frames, a file or a restart. A file's name is relative to the script's folder.
    Step {
        "open" Open(name: PathBuf),
        "insert" Insert(name: PathBuf),
        /// Starts a program of the tape or disk that is in.
        "program" Program(choice: Choice),
        /// These four switch the machine on afresh.
        "machine" Machine(model: &'static Model),
        "spectrum" SpectrumMode(mode: SpectrumMode),
        "cartridge" Cartridge(name: PathBuf),
        "eject" Eject,
        "wait" Wait(frames: u32),
        "tap" Tap(stroke: Stroke, frames: FramesOr<0>),
        "allow-error" AllowError(text: String),
    }
}

commands! {
    /// The expectations that a recording has.
    Check {
        "until" Until(text: String, limit: FramesOr<UNTIL_FRAMES>),
        "expect-screenshot" Screenshot(name: PathBuf),
    }
}

impl InputEvent {
    /// Only a paste can fail, or an add-on whose ports are taken.
    pub fn apply(&self, operator: &mut Operator) -> Result<()> {
        match self {
            Self::Press(stroke) => operator.typist_mut().press(*stroke),
            Self::Release(stroke) => operator.typist_mut().release(*stroke),
            Self::ReleaseAll => *operator.typist_mut() = Typist::default(),
            Self::DropKey => operator.typist_mut().drop_tap(),
            Self::Paste(PastedText(text)) => {
                let paste = basic::paste(text, operator.machine().dialect())?;
                operator.typist_mut().paste(paste);
            }
            Self::Poke((address, bytes)) => {
                for (address, &byte) in (*address..=u16::MAX).zip(bytes) {
                    operator.poke(address, byte);
                }
            }
            Self::Reset => operator.reset(),
            Self::Nmi => operator.nmi(),
            Self::RewindTape => operator.deck_mut().rewind(),
            Self::Kempston(is_on) => operator.set_kempston(*is_on)?,
            Self::UlaPlus(is_on) => operator.set_ulaplus(*is_on),
            Self::Font(font) => operator.set_font(*font),
            Self::AttachPrinter => operator.attach_printer(),
            Self::UseRealTape => operator.use_real_tape(),
            Self::LoopTape(is_on) => operator.set_tape_looping(*is_on),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_is_written_as_it_was_read() {
        let symbols = Default::default();
        for line in [
            r#"paste "10 PRINT \"\\a\"\nRUN""#,
            "poke 23560 1 2",
            "kempston",
            "ulaplus off",
            "spectrum",
            "spectrum off",
            "spectrum auto",
            "font light",
            "machine tc2048",
            "program 2",
            r#"program "two words""#,
            "open my game.tap",
            "tap enter",
            "tap key SYMBOL+P 3",
            r#"until "OK""#,
            r#"until "OK" 7200"#,
        ] {
            let mut scanner = Scanner::new(line, "".as_ref(), &symbols);
            let name = scanner.word("a command").unwrap();
            let written = if let Some(event) = InputEvent::read(name, &mut scanner).unwrap() {
                event.to_string()
            } else if let Some(step) = Step::read(name, &mut scanner).unwrap() {
                step.to_string()
            } else {
                Check::read(name, &mut scanner)
                    .unwrap()
                    .unwrap()
                    .to_string()
            };
            assert_eq!(written, line);
        }
    }

    #[test]
    fn a_files_name_cannot_add_a_command() {
        assert_eq!(Step::Open("a\nreset".into()).to_string(), "open a\\nreset");
    }
}
