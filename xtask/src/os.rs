//! What depends on the operating system. The figures come from Linux's `/proc`, and are absent elsewhere.

use std::fs;
#[cfg(unix)]
pub use std::os::unix::fs::symlink as link_folder;
#[cfg(windows)]
pub use std::os::windows::fs::symlink_dir as link_folder;

pub const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

pub fn processor() -> Option<String> {
    field("/proc/cpuinfo", "model name")
}

pub fn total_megabytes() -> Option<f64> {
    megabytes("/proc/meminfo", "MemTotal")
}

/// The sum of the peak resident sizes of a process and its living descendants.
pub fn peak_megabytes_of_tree(process: u32) -> Option<f64> {
    let own = megabytes(&format!("/proc/{process}/status"), "VmHWM")?;
    let threads = fs::read_dir(format!("/proc/{process}/task")).ok()?.flatten();
    let children: String = threads.flat_map(|thread| fs::read_to_string(thread.path().join("children"))).collect();
    let children = children.split_whitespace().flat_map(str::parse);
    Some(own + children.filter_map(peak_megabytes_of_tree).sum::<f64>())
}

fn megabytes(file: &str, name: &str) -> Option<f64> {
    Some(field(file, name)?.strip_suffix(" kB")?.parse::<f64>().ok()? / 1024.0)
}

fn field(file: &str, name: &str) -> Option<String> {
    let text = fs::read_to_string(file).ok()?;
    let (_, value) = text.lines().find(|line| line.starts_with(name))?.split_once(':')?;
    Some(value.trim().to_owned())
}
