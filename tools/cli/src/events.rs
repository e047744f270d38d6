//! Reads the plugin's event log while it grows.

use anyhow::{Context, Result};
use serde_json::Value;
use std::fs::File;
use std::io::Read;
use std::path::Path;

pub struct EventReader {
    file: File,
    /// The start of a line whose end has not been written yet.
    partial: Vec<u8>,
}

/// The console command that has the plugin write its events to a file.
pub fn log_command(path: &Path) -> String {
    format!("surefoot log \"{}\"", path.display())
}

impl EventReader {
    /// Starts an empty log.
    pub fn create(path: &Path) -> Result<Self> {
        let file = File::create(path)
            .and_then(|_| File::open(path))
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self { file, partial: Vec::new() })
    }

    /// The events since this was last called.
    pub fn read(&mut self) -> Result<Vec<Value>> {
        self.file.read_to_end(&mut self.partial)?;
        let whole = self.partial.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        let lines: Vec<u8> = self.partial.drain(..whole).collect();
        Ok(serde_json::Deserializer::from_slice(&lines).into_iter().collect::<Result<_, _>>()?)
    }
}
