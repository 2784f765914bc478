//! The `nemoroth` command.

fn main() -> std::process::ExitCode {
    nemoroth_cli::run()
}
