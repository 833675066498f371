//! Whether the machine has room for a job, asked before it starts.

use std::path::{Path, PathBuf};

use bytemuck::{Pod, Zeroable};
use slidebase::Error;
use slidebase::Size;

/// What a thread takes besides the sets: its stack and its buffers.
pub(crate) const THREAD_BYTES: f64 = 6e6;
/// The address space that glibc reserves for each thread's heap, used or not.
const ARENA_BYTES: f64 = (64 << 20) as f64;
/// The program itself, before any job.
pub(crate) const PROGRAM_BYTES: f64 = 6e6;

/// The memory that a process may still take.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Room {
    /// Within the machine, any container, and `ulimit -d`.
    memory: f64,
    /// Within `ulimit -v`.
    address_space: f64,
}

impl Room {
    pub(crate) const UNLIMITED: Room = Room { memory: f64::INFINITY, address_space: f64::INFINITY };

    /// The room of one of `processes` that share this machine.
    pub(crate) fn now(processes: usize) -> Room {
        let bytes = |free: Option<u64>| free.map_or(f64::INFINITY, |bytes| bytes as f64);
        let shared = bytes(machine::free_memory()).min(bytes(linux::free_in_container()));
        Room {
            memory: bytes(linux::free_data()).min(shared / processes as f64),
            address_space: bytes(linux::free_address_space()),
        }
    }

    pub(crate) fn least(self, other: Room) -> Room {
        Room {
            memory: self.memory.min(other.memory),
            address_space: self.address_space.min(other.address_space),
        }
    }

    /// The most that a job with `threads` threads may take, theirs included.
    pub(crate) fn with(self, threads: usize) -> f64 {
        self.memory.min(self.address_space - threads as f64 * ARENA_BYTES).max(0.0)
    }
}

/// Refuses `needed` bytes in `folder`, if its disk has no room for them. They are for `what`.
pub(crate) fn check_disk(what: &str, folder: &Path, needed: f64) -> Result<(), Error> {
    match machine::free_disk(folder) {
        Some(free) if needed > free as f64 => Err(Error::Resources(format!(
            "{what} needs {} of disk, and {} is free",
            Size(needed),
            Size(free as f64)
        ))),
        _ => Ok(()),
    }
}

/// The folder itself, or if it is not there yet, the nearest one above it that is.
pub(crate) fn nearest_folder(folder: &Path) -> Option<PathBuf> {
    std::path::absolute(folder).ok()?.ancestors().find(|folder| folder.is_dir()).map(Path::to_owned)
}

/// Whether two folders, which need not be there yet, are taken to lie on one disk.
pub(crate) fn share_a_disk(a: &Path, b: &Path) -> bool {
    machine::disk_size(a) == machine::disk_size(b)
}

/// Refuses a file past `ulimit -f`: writing it would end the process with a signal.
pub(crate) fn check_file_size(what: &str, needed: f64) -> Result<(), Error> {
    #[cfg(unix)]
    let limit = rustix::process::getrlimit(rustix::process::Resource::Fsize).current;
    #[cfg(not(unix))]
    let limit: Option<u64> = None;
    match limit {
        Some(limit) if needed > limit as f64 => Err(Error::Resources(format!(
            "{what} needs {} of disk, and the limit on a file's size is {}",
            Size(needed),
            Size(limit as f64)
        ))),
        _ => Ok(()),
    }
}

/// The memory that this process could take now, if anything limits it.
pub(crate) fn free_bytes() -> Option<u64> {
    let free = Room::now(1);
    Some(free.memory.min(free.address_space)).filter(|bytes| bytes.is_finite()).map(|bytes| bytes as u64)
}

pub(crate) use linux::is_in_memory;

#[cfg(not(target_family = "wasm"))]
mod machine {
    pub(super) fn free_memory() -> Option<u64> {
        let mut system = sysinfo::System::new().ok()?;
        system.refresh_memory();
        free_of(system.total_memory(), system.used_memory(), system.available_memory())
    }

    /// On macOS, sysinfo's "available" includes the pages that other programs are using, and its "used" is
    /// what they would not give up. Elsewhere the two add up to the total.
    fn free_of(total: u64, used: u64, available: u64) -> Option<u64> {
        (available > 0).then(|| available.min(total.saturating_sub(used)))
    }

    pub(super) fn free_disk(folder: &super::Path) -> Option<u64> {
        disk(folder).map(|disk| disk.available_space())
    }

    pub(super) fn disk_size(folder: &super::Path) -> Option<u64> {
        disk(folder).map(|disk| disk.total_space())
    }

    /// The folder need not be there yet.
    fn disk(folder: &super::Path) -> Option<fs4::FsStats> {
        fs4::statvfs(super::nearest_folder(folder)?).ok()
    }

    #[test]
    fn memory_that_other_programs_use_is_not_free() {
        // A Mac of 16 GB, of which programs have 9 and the system 3, and then the same under Linux.
        assert_eq!(free_of(16, 12, 13), Some(4));
        assert_eq!(free_of(16, 12, 4), Some(4));
        assert_eq!(free_of(0, 0, 0), None);
    }
}

#[cfg(target_family = "wasm")]
mod machine {
    pub(super) fn free_memory() -> Option<u64> {
        None
    }

    pub(super) fn free_disk(_: &super::Path) -> Option<u64> {
        None
    }

    pub(super) fn disk_size(_: &super::Path) -> Option<u64> {
        None
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs::read_to_string;
    use std::path::Path;

    use rustix::process::{Resource, getrlimit};

    /// The names of a control group's figures.
    struct Version {
        limit: &'static str,
        usage: &'static str,
        /// The lines of `memory.stat` for cached files, which would be given up. Files in a tmpfs would
        /// not, and are in neither.
        cached: [&'static str; 2],
    }

    const V1: Version = Version {
        limit: "memory.limit_in_bytes",
        usage: "memory.usage_in_bytes",
        cached: ["total_active_file", "total_inactive_file"],
    };
    const V2: Version =
        Version { limit: "memory.max", usage: "memory.current", cached: ["active_file", "inactive_file"] };

    pub(super) fn free_in_container() -> Option<u64> {
        free_in_groups(&read_to_string("/proc/self/cgroup").ok()?, Path::new("/sys/fs/cgroup"))
    }

    /// The least that is free in the process's control group or one above it. A group's usage includes
    /// all the groups below it, and so this one's siblings.
    fn free_in_groups(memberships: &str, mount: &Path) -> Option<u64> {
        let free_in_hierarchy = |membership: &str| {
            let (controllers, group) = membership.split_once(':')?.1.split_once(':')?;
            let (root, version) = match controllers {
                "" => (mount.to_owned(), V2),
                _ if controllers.split(',').any(|name| name == "memory") => (mount.join("memory"), V1),
                _ => return None,
            };
            let groups = Path::new(group.trim_start_matches('/')).ancestors();
            groups.filter_map(|group| free_in_group(&root.join(group), &version)).min()
        };
        memberships.lines().filter_map(free_in_hierarchy).min()
    }

    fn free_in_group(group: &Path, version: &Version) -> Option<u64> {
        let number = |file: &str| read_to_string(group.join(file)).ok()?.trim().parse::<u64>().ok();
        let statistics = read_to_string(group.join("memory.stat")).ok()?;
        let cached: u64 = version.cached.iter().filter_map(|name| figure(&statistics, name)).sum();
        let used = number(version.usage)?.saturating_sub(cached);
        Some(number(version.limit)?.saturating_sub(used))
    }

    pub(super) fn free_data() -> Option<u64> {
        free_within(Resource::Data, "VmData:")
    }

    pub(super) fn free_address_space() -> Option<u64> {
        free_within(Resource::As, "VmSize:")
    }

    /// `usage` names the line of the process's status that counts against the limit.
    fn free_within(limit: Resource, usage: &str) -> Option<u64> {
        let limit = getrlimit(limit).current?;
        let kilobytes = read_to_string("/proc/self/status").ok().and_then(|status| figure(&status, usage));
        Some(limit.saturating_sub(1024 * kilobytes.unwrap_or(0)))
    }

    /// The number after the word `name`.
    fn figure(text: &str, name: &str) -> Option<u64> {
        text.split_whitespace().skip_while(|&word| word != name).nth(1)?.parse().ok()
    }

    /// Whether `folder` lies in a tmpfs, where a file takes memory.
    pub(crate) fn is_in_memory(folder: &Path) -> bool {
        const TMPFS_MAGIC: rustix::fs::FsWord = 0x0102_1994;
        let system = super::nearest_folder(folder).and_then(|folder| rustix::fs::statfs(folder).ok());
        system.is_some_and(|system| system.f_type == TMPFS_MAGIC)
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        fn group(folder: &Path, version: &Version, limit: &str, usage: u64, statistics: &str) {
            std::fs::create_dir_all(folder).unwrap();
            std::fs::write(folder.join(version.limit), format!("{limit}\n")).unwrap();
            std::fs::write(folder.join(version.usage), format!("{usage}\n")).unwrap();
            std::fs::write(folder.join("memory.stat"), statistics).unwrap();
        }

        #[test]
        fn siblings_and_tmpfs_count_as_used_and_cached_files_do_not() {
            let mount = tempfile::tempdir().unwrap();
            let statistics = "anon 500\nfile 400\nshmem 300\ninactive_file 60\nactive_file 40\n";
            group(&mount.path().join("pod"), &V2, "1000", 900, statistics);
            group(&mount.path().join("pod/own"), &V2, "max", 10, "anon 10\n");
            assert_eq!(free_in_groups("0::/pod/own\n", mount.path()), Some(200));
            assert_eq!(free_in_groups("0::/\n", mount.path()), None);

            let statistics = "active_file 1\ntotal_inactive_file 20\ntotal_active_file 30\n";
            group(&mount.path().join("memory"), &V1, "1000", 900, statistics);
            assert_eq!(free_in_groups("3:cpu:/\n4:memory:/docker/unseen\n", mount.path()), Some(150));
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod linux {
    pub(super) fn free_in_container() -> Option<u64> {
        None
    }

    pub(super) fn free_data() -> Option<u64> {
        None
    }

    pub(super) fn free_address_space() -> Option<u64> {
        None
    }

    pub(crate) fn is_in_memory(_: &super::Path) -> bool {
        false
    }
}
