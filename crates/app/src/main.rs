//! The `nullwell` command.

/// The system allocator returns a frame's buffers to the kernel, and remapping them takes a sixth of the next frame.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    nullwell::app().main()
}
