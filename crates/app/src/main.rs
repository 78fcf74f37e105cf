//! The `nullwell` command.

/// The system's gives a frame's buffers back to the kernel, and to map them again takes a sixth of the next frame.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    nullwell::app().main()
}
