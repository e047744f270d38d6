/// A line of this process's memory figures, such as `VmRSS`, where the system tells.
pub fn memory(figure: &str) -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let value = status.lines().find_map(|line| line.strip_prefix(figure)?.strip_prefix(':'));
    value.map_or("unknown", str::trim).into()
}
