//! Whether the machine has room for a job, asked before it starts.

use slidebase::internal::Size;
use slidebase::{Error, TableFile};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// Refuses a job that needs more memory than is free, within any container's or process's limit.
pub(crate) fn check_memory(job: &str, needed: f64) -> Result<(), Error> {
    match free_memory() {
        Some(free) if needed > free as f64 => Err(Error::Resources(format!(
            "{job} needs {} of memory, and {} is free",
            Size(needed),
            Size(free as f64)
        ))),
        _ => Ok(()),
    }
}

fn free_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let own = sysinfo::get_current_pid().ok()?;
    let memory_only = ProcessRefreshKind::nothing().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, memory_only);
    let process = system.process(own);
    // A container's own "free" figure counts cached files as used, though they would be given up.
    let in_container = process
        .and_then(|own| own.cgroup_limits())
        .map(|limits| limits.total_memory.saturating_sub(limits.rss));
    let in_process =
        limits::memory().map(|limit| limit.saturating_sub(process.map_or(0, |own| own.virtual_memory())));
    let in_machine = Some(system.available_memory()).filter(|&free| free > 0);
    [in_machine, in_container, in_process].into_iter().flatten().min()
}

/// Refuses a file that the disk or the limit on a file's size has no room for.
pub(crate) fn check_disk(table: &TableFile, needed: f64) -> Result<(), Error> {
    let refuse = |limit: String| {
        Err(Error::Resources(format!(
            "{} needs {} of disk, and {limit}",
            table.path().display(),
            Size(needed)
        )))
    };
    match (fs4::available_space(table.folder()), limits::file_size()) {
        (Ok(free), _) if needed > free as f64 => refuse(format!("{} is free", Size(free as f64))),
        // Writing past this limit would end the process with a signal.
        (_, Some(limit)) if needed > limit as f64 => {
            refuse(format!("the limit on a file's size is {}", Size(limit as f64)))
        }
        _ => Ok(()),
    }
}

#[cfg(unix)]
mod limits {
    use rustix::process::{Resource, getrlimit};

    pub(super) fn memory() -> Option<u64> {
        let limits = [Resource::Data].into_iter();
        #[cfg(target_os = "linux")]
        let limits = limits.chain([Resource::As]);
        limits.filter_map(|resource| getrlimit(resource).current).min()
    }

    pub(super) fn file_size() -> Option<u64> {
        getrlimit(Resource::Fsize).current
    }
}

#[cfg(not(unix))]
mod limits {
    pub(super) fn memory() -> Option<u64> {
        None
    }

    pub(super) fn file_size() -> Option<u64> {
        None
    }
}
