use std::process::ExitCode;

fn main() -> ExitCode {
    ts2068::main()
}
