//! The `pc1211` command.

fn main() -> std::process::ExitCode {
    pc1211::main()
}
