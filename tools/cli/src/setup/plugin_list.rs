//! Metamod's `plugins.ini`, read as strictly as Metamod reads it.

use super::platform::Platform;
use anyhow::{Context, Result, ensure};
use std::io::Write;
use std::path::PathBuf;

const BYTE_ORDER_MARK: char = '\u{feff}';

pub struct PluginList {
    pub path: PathBuf,
    text: String,
}

/// What Metamod makes of a line that mentions Surefoot.
#[derive(Debug, PartialEq, Eq)]
pub enum Mention {
    /// With the path that it names.
    Loads(String),
    CommentedOut,
    ForAnotherSystem,
    /// With the cause.
    Misread(String),
}

fn mention(line: &str, platform: Platform) -> Mention {
    let mut words = line.split([' ', '\t']).filter(|word| !word.is_empty());
    let (first, keyword) = (words.next().unwrap_or_default(), platform.keyword());
    match (first, words.next()) {
        _ if first.trim_start_matches(BYTE_ORDER_MARK).starts_with([';', '#']) || first.starts_with("//") => {
            let is_for_windows = line.to_lowercase().contains(".dll");
            if is_for_windows == platform.is_linux() { Mention::ForAnotherSystem } else { Mention::CommentedOut }
        }
        _ if first.starts_with(BYTE_ORDER_MARK) => {
            Mention::Misread("it starts with a byte-order mark. Save the file as UTF-8 without one".into())
        }
        (_, Some(path)) if first == keyword && path.starts_with(['"', '\'']) => {
            Mention::Misread("Metamod takes the quotes as part of the path".into())
        }
        (_, Some(path)) if first == keyword => Mention::Loads(path.replace('\\', "/")),
        ("linux" | "win32" | "osx", Some(_)) => Mention::ForAnotherSystem,
        _ => Mention::Misread(format!("it must be `{keyword}` in lower case, a space, and the path")),
    }
}

impl PluginList {
    /// An empty one if there is none.
    pub fn read(path: PathBuf) -> Result<Self> {
        let bytes = if path.exists() { std::fs::read(&path) } else { Ok(Vec::new()) };
        let bytes = bytes.with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(
            !bytes.contains(&0),
            "{} is saved as UTF-16, which Metamod cannot read. Save it as UTF-8 without a byte-order mark",
            path.display()
        );
        let text = String::from_utf8_lossy(&bytes).into_owned();
        ensure!(
            !text.lines().any(|line| line.trim_end_matches('\r').contains('\r')),
            "{} ends its lines with a bare carriage return, which Metamod cannot read. Save it with Unix line endings",
            path.display()
        );
        Ok(Self { path, text })
    }

    /// With their line numbers.
    pub fn mentions(&self, platform: Platform) -> Vec<(usize, Mention)> {
        let lines = (1..).zip(self.text.lines()).filter(|(_, line)| line.to_lowercase().contains("surefoot_mm"));
        lines.map(|(number, line)| (number, mention(line.trim_end_matches('\r'), platform))).collect()
    }

    /// Adds a line for the plugin, and leaves every byte that is there.
    pub fn add(&self, platform: Platform) -> Result<()> {
        let is_windows_text = self.text.contains('\r') || self.text.is_empty() && !platform.is_linux();
        let newline = if is_windows_text { "\r\n" } else { "\n" };
        let opening = if self.text.is_empty() || self.text.ends_with('\n') { "" } else { newline };
        let line = format!("{opening}{} {}{newline}", platform.keyword(), platform.plugin_path());
        let file = std::fs::OpenOptions::new().create(true).append(true).open(&self.path);
        file.and_then(|mut file| file.write_all(line.as_bytes()))
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}
