//! The `slidebase` program.

fn main() -> std::process::ExitCode {
    slidebase_cli::main()
}
