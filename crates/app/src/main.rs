//! The `nullwell` command.

fn main() -> std::process::ExitCode {
    nullwell::app().main()
}
