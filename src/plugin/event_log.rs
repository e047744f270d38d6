//! `surefoot log`: events as JSON Lines.

use glam::Vec3;
use serde::Serialize;
use serde_json::{Value, json};
use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub(super) struct EventLog {
    file: Option<(PathBuf, File)>,
    /// Whole lines, which go out in one write so that a reader never sees half of one.
    pending: String,
    /// The game's time, which each event is stamped with.
    pub time: f32,
}

/// Thousandths are more than any time or position needs.
fn rounded(value: &mut Value) {
    match value {
        Value::Number(number) if number.is_f64() => {
            *value = json!((number.as_f64().unwrap_or(0.0) * 1e3).round() / 1e3)
        }
        Value::Array(items) => items.iter_mut().for_each(rounded),
        Value::Object(fields) => fields.values_mut().for_each(rounded),
        _ => {}
    }
}

impl EventLog {
    /// Adds to the end of the file. If it cannot be opened, the log in use stays.
    pub fn open(&mut self, path: &Path) -> io::Result<()> {
        self.file = Some((path.into(), OpenOptions::new().create(true).append(true).open(path)?));
        Ok(())
    }

    pub fn is_open(&self) -> bool {
        self.file.is_some()
    }

    pub fn close(&mut self) {
        self.file = None;
    }

    /// `event` must serialise as an object with an `event` field. `bot` is a name and the position of its feet.
    pub fn record(&mut self, bot: Option<(&str, Vec3)>, event: impl Serialize) {
        let Some(Ok(mut line @ Value::Object(_))) = self.file.as_ref().map(|_| serde_json::to_value(event)) else {
            return;
        };
        line["time"] = json!(self.time);
        if let Some((name, feet)) = bot {
            (line["bot"], line["at"]) = (json!(name), json!(feet));
        }
        rounded(&mut line);
        self.pending += &format!("{line}\n");
    }

    pub fn flush(&mut self) {
        if let Some((path, file)) = self.file.as_mut().filter(|_| !self.pending.is_empty())
            && let Err(error) = file.write_all(self.pending.as_bytes())
        {
            log::error!("cannot write to {}: {error}. The log is off.", path.display());
            self.close();
        }
        self.pending.clear();
    }
}
