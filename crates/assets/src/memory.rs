//! Giving memory back to the system.

/// Has the allocator let go of what has been freed. glibc's would hold on to the pictures that went into the atlas.
pub(crate) fn give_back() {
    // SAFETY: it has no conditions, and touches only what is free.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::malloc_trim(0);
    }
}
