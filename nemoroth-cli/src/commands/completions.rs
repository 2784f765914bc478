//! `nemoroth completions`: a script that teaches a shell the commands and their options.

use std::io::{self, Write};

use anyhow::Result;
use clap_complete::Shell;

#[derive(clap::Args)]
#[command(after_help = "\
Put the line for your shell in its start-up file:
  eval \"$(nemoroth completions bash)\"
  eval \"$(nemoroth completions zsh)\"    after compinit
  nemoroth completions fish | source
  nemoroth completions powershell | Out-String | Invoke-Expression")]
pub struct Args {
    /// The shell that is to read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: &Args, mut program: clap::Command) -> Result<()> {
    // `generate` panics if its writer fails, as a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "nemoroth", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
