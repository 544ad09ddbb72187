fn main() -> std::process::ExitCode {
    chancery::cli::run()
}
