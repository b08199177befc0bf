//! The server's tools: what each says of itself, and what it does.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use serde_json::{Value, json};

use crate::formats::{limits, text};
use crate::host::{DISK, confinement};
use crate::media::software::Software;
use crate::message::Message;
use crate::script::{LiveRunner, SyntaxPolicy};
use crate::shell::commands;
use crate::shell::reply::Reply;

/// The bytes of output that one call may give.
const LONGEST_OUTPUT: usize = 50_000;
const LISTING_FRAMES: u64 = 300;

pub const INSTRUCTIONS: &str = "\
This is one Timex/Sinclair TS 2068, a Z80 computer like the ZX Spectrum, with a debugger for BASIC and machine code. \
It keeps its state from call to call, and runs only while a command does. Use `script` to open programs, press keys \
and debug; its command `help` lists every command. Files are named relative to the server's folder, and must lie within it. \
To find a bug: `open` the program, read it with `list` or `disassemble`, and `break` on the variable or the memory that goes wrong. \
Then `continue`, look with `variables` or `registers`, and `step-back` or `step-instruction-back` to the cause. \
Try the cure with `set-variable`, `set-register`, `poke`, or by typing a new line of BASIC at the prompt, as in `type \"20 LET a=1\\nrun\\n\"`. \
`key CAPS+SPACE` is BREAK. Set breakpoints before the keys that lead to them.";

const SCRIPT: &str = r#"Runs commands on the emulated TS 2068, one on each line, and gives what they print. It stops at the first that fails, and leaves the machine there. `help` lists all commands, and `help WORD` some. A second has 60 frames; each until fails after 3600, or a last argument N. An address is 60000, 0xEA60 or a label.
Start: symbols FILE (an assembler's labels, before open); open FILE (.bas .tap .tzx .dck .szx .hex, or code.bin@32768), which restarts and waits before the first statement; insert FILE
Run: wait N; until "TEXT"; until-still; type "print 6*7\n" (spell keywords out; \n is ENTER); key A [N]; joystick 1 up+fire [N]
Look: text; peek ADDR [N]; dump ADDR [N]; ay; ports
BASIC: list [FIRST LAST]; variables; variable d(); set-variable a 5; where; until-line LINE; step [N]; step-over; step-out; step-back [N]; trace on
Z80: registers; set-register hl 5; disassemble ADDR|pc [N]; calls; step-instruction [N]; step-instruction-over; step-instruction-back [N]; until-address ADDR; until-return; until-write FIRST LAST; poke ADDR BYTE...
Breakpoints: break line 120 if i>3; break variable total; break error; break address ADDR if a=0; break write|read FIRST [LAST] if (hl)>9; break port N; continue; breakpoints; unbreak [N]. A breakpoint also ends wait, key or type early, and makes an until fail.
Check: expect "TEXT"; expect-absent "TEXT"; expect-variable a 5; expect-memory ADDR BYTE...; expect-sound; save-script FILE.script saves the session as a test."#;

const RUN_LISTING: &str = "\
Checks a BASIC listing, and if it has no mistakes restarts the machine and runs it. Gives each mistake with its row and column, \
any warnings, any BASIC error that stops the run, and the screen as text. The machine is left there for `script`, \
which can type answers or step back from an error. Give either `listing` or `path`.";

#[derive(Clone, Copy)]
enum Tool {
    Script,
    RunListing,
    ScreenText,
    Screenshot,
}

pub struct ToolCall {
    tool: Tool,
    arguments: Value,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ToolResult {
    content: Vec<Value>,
    is_error: bool,
}

pub fn descriptions() -> Value {
    let looks = |name: &str, description: &str| {
        json!({
            "name": name,
            "description": description,
            "inputSchema": {"type": "object", "properties": {}},
            "annotations": {"readOnlyHint": true, "openWorldHint": false},
        })
    };
    json!([
        {
            "name": "script",
            "description": SCRIPT,
            "inputSchema": {
                "type": "object",
                "properties": {"commands": {"type": "string", "description": "Script text, with one command on each line"}},
                "required": ["commands"],
            },
            "annotations": {"openWorldHint": false},
        },
        {
            "name": "run_listing",
            "description": RUN_LISTING,
            "inputSchema": {
                "type": "object",
                "properties": {
                    "listing": {"type": "string", "description": "The program as text, such as: 10 PRINT \"hello\""},
                    "path": {"type": "string", "description": "A listing's file, such as game.bas"},
                    "frames": {"type": "integer", "minimum": 0, "default": LISTING_FRAMES, "description": "How long to run it. A second has 60 frames"},
                },
            },
            "annotations": {"openWorldHint": false},
        },
        looks("screen_text", "Gives the screen as 24 rows of text, and runs nothing. Block graphics are block characters, a user-defined graphic is its letter, and any other drawing is U+FFFD; use `screenshot` for drawings and colours."),
        looks("screenshot", "Gives the screen and its border as a PNG image of 640 by 480 pixels, and runs nothing."),
    ])
}

impl ToolCall {
    /// Gives nothing if the parameters name no tool.
    pub fn of(parameters: &Value) -> Option<Self> {
        let tool = match parameters["name"].as_str()? {
            "script" => Tool::Script,
            "run_listing" => Tool::RunListing,
            "screen_text" => Tool::ScreenText,
            "screenshot" => Tool::Screenshot,
            _ => return None,
        };
        let arguments = parameters["arguments"].clone();
        Some(Self { tool, arguments })
    }

    fn text(&self, name: &str) -> Result<Option<&str>> {
        match &self.arguments[name] {
            Value::Null => Ok(None),
            Value::String(text) => Ok(Some(text)),
            _ => bail!("`{name}` must be a string"),
        }
    }
}

impl ToolResult {
    fn of_text(text: String, is_error: bool) -> Self {
        let mut result = Self {
            content: Vec::new(),
            is_error,
        };
        result.add_text(text);
        result
    }

    pub fn is_error(&self) -> bool {
        self.is_error
    }

    pub fn add_text(&mut self, text: String) {
        self.content.push(json!({"type": "text", "text": text}));
    }
}

pub fn call(live: &mut LiveRunner, call: &ToolCall) -> ToolResult {
    let reply = match call.tool {
        Tool::ScreenText => {
            return ToolResult::of_text(live.operator().screen_rows().join("\n"), false);
        }
        Tool::Screenshot => return screenshot(live),
        Tool::Script => Reply::collect(LONGEST_OUTPUT, |output, warn| {
            let commands = call.text("commands")?.context("`commands` is missing")?;
            commands::run(live, &text::decode(commands.as_bytes()), output, warn)
        }),
        Tool::RunListing => Reply::collect(LONGEST_OUTPUT, |output, warn| {
            run_listing(live, call, output, warn)
        }),
    };
    let mut lines: Vec<String> = reply.output.lines().map(String::from).collect();
    lines.extend(
        reply
            .warnings
            .iter()
            .map(|warning| format!("warning: {warning}")),
    );
    lines.push(match &reply.error {
        Some(error) => format!("error at frame {}: {error}", live.frame()),
        None => format!("ok at frame {}", live.frame()),
    });
    ToolResult::of_text(lines.join("\n"), !reply.ok)
}

fn screenshot(live: &LiveRunner) -> ToolResult {
    match live.operator().export("png", &mut Vec::new()) {
        Ok(picture) => ToolResult {
            content: vec![
                json!({"type": "image", "mimeType": "image/png", "data": BASE64_STANDARD.encode(picture)}),
            ],
            is_error: false,
        },
        Err(error) => ToolResult::of_text(format!("{error:#}"), true),
    }
}

fn run_listing(
    live: &mut LiveRunner,
    call: &ToolCall,
    output: &mut dyn Write,
    warn: &mut dyn FnMut(&Message),
) -> Result<()> {
    let frames = match &call.arguments["frames"] {
        Value::Null => LISTING_FRAMES,
        given => given
            .as_u64()
            .context("`frames` must be a whole number from 0 up")?
            .min(u32::MAX.into()),
    };
    let (chosen, path) = (
        live.runner.driver.chosen(),
        call.text("path")?.map(Path::new),
    );
    let mut software = match (call.text("listing")?, path) {
        (Some(listing), None) => {
            let mut software =
                Software::decode("listing".as_ref(), listing.into(), chosen.target(), &|_| {
                    Ok(())
                })?;
            software.read_code_files(|name| DISK.read_within(name.as_ref(), |_| limits::MB))?;
            software
        }
        (None, Some(path)) => {
            confinement::check(path).with_context(|| path.display().to_string())?;
            live.runner.driver.read(path)?
        }
        _ => bail!("give either `listing` or `path`"),
    };
    if software.listings().is_empty() {
        return Err(software.wrong_kind("not a listing; the tool `script` can `open` it"));
    }
    SyntaxPolicy::new(true).check(&mut software, &chosen.running_rom())?;
    live.open(software, path)?;
    let errors_before = live.basic_errors();
    commands::run(live, &format!("wait {frames}\ntext"), output, warn)?;
    ensure!(
        live.basic_errors() == errors_before,
        "the program stopped with a BASIC error"
    );
    Ok(())
}
