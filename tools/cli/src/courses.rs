//! `surefoot courses`.

use crate::say;
use anyhow::{Result, bail};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// Which maps to write [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace other files of the same names
    #[arg(long)]
    force: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (maps, crossings) = (surefoot_maps::all(), surefoot_maps::crossings());
    let known: Vec<&str> = maps.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = arguments.names.iter().find(|name| !known.contains(&name.as_str())) {
        bail!("there is no map `{unknown}`; there are {}", known.join(", "));
    }
    let is_wanted = |name: &str| arguments.names.is_empty() || arguments.names.iter().any(|wanted| wanted == name);
    let mut files = Vec::new();
    for (name, map) in maps.iter().filter(|(name, _)| is_wanted(name)) {
        let path = arguments.out.join(format!("{name}.bsp"));
        let annotated = crossings.iter().find(|course| course.name == *name && !course.annotations.is_empty());
        files.extend(annotated.map(|course| (path.with_extension("toml"), course.annotations.into())));
        files.push((path, map.to_bytes()));
    }
    // The folder may be a server's, with a `maze.bsp` of its own.
    let taken = files.iter().find(|(path, bytes)| std::fs::read(path).is_ok_and(|old| old != *bytes));
    if let Some((path, _)) = taken.filter(|_| !arguments.force) {
        bail!("{} holds something else, so nothing was written. --force replaces it", path.display());
    }
    for (path, bytes) in files {
        crate::output::write(&path, bytes)?;
        if path.extension().is_some_and(|extension| extension == "bsp") {
            say!("{}", path.display());
        }
    }
    Ok(())
}
