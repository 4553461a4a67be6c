//! Amounts of memory: as users write them, and as the system offers them.

use std::sync::LazyLock;

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

/// Assumed where the system does not say what it has.
const MODEST_MACHINE: u64 = 4 << 30;

/// Reads a size such as `512M`, `1.5G` or `2GiB`. Units are powers of 1024.
///
/// # Errors
///
/// What to give instead.
pub fn parse_size(text: &str) -> Result<usize, String> {
    // The library wants a digit before the point of `.5G`.
    let text = format!("0{}", text.trim());
    match parse_size::Config::new().with_binary().parse_size(text) {
        Ok(bytes @ 1..) => Ok(addressable(bytes)),
        Err(parse_size::Error::PosOverflow) => Ok(usize::MAX),
        _ => Err("give a size above zero, such as 512M or 2G".to_owned()),
    }
}

/// The bytes that this process could use: the least of what is free on the machine, what its
/// control group has left, and what `ulimit` allows. It is measured once, so that every puzzle of a
/// run has the same budget.
pub(crate) fn available() -> usize {
    static BYTES: LazyLock<u64> = LazyLock::new(|| {
        let free = free().unwrap_or(MODEST_MACHINE);
        resource_limit().map_or(free, |limit| limit.min(free))
    });
    addressable(*BYTES)
}

fn free() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let on_machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);

    let own = sysinfo::get_current_pid().ok()?;
    let nothing_more = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, nothing_more);
    // The group's own `free_memory` counts cached files as used, though they give way on demand.
    let in_group = (system.process(own))
        .and_then(sysinfo::Process::cgroup_limits)
        .map(|group| group.total_memory.saturating_sub(group.rss));
    on_machine.into_iter().chain(in_group).min()
}

/// The lesser of `ulimit -v` and `ulimit -d`.
#[cfg(unix)]
fn resource_limit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    limits.into_iter().flatten().min()
}

#[cfg(not(unix))]
fn resource_limit() -> Option<u64> {
    None
}

fn addressable(bytes: u64) -> usize {
    usize::try_from(bytes).unwrap_or(usize::MAX)
}
