//! `surefoot courses`.

use crate::say;
use anyhow::{Context, Result, bail};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// Which maps to write [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (maps, crossings) = (surefoot_maps::all(), surefoot_maps::crossings());
    let known: Vec<&str> = maps.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = arguments.names.iter().find(|name| !known.contains(&name.as_str())) {
        bail!("there is no map `{unknown}`; there are {}", known.join(", "));
    }
    for (name, map) in maps
        .iter()
        .filter(|(name, _)| arguments.names.is_empty() || arguments.names.iter().any(|wanted| wanted == name))
    {
        let path = arguments.out.join(format!("{name}.bsp"));
        let written = std::fs::create_dir_all(&arguments.out).and_then(|()| std::fs::write(&path, map.to_bytes()));
        written.with_context(|| format!("cannot write {}", path.display()))?;
        say!("{}", path.display());
        if let Some(course) = crossings.iter().find(|course| course.name == *name && !course.annotations.is_empty()) {
            let path = path.with_extension("toml");
            std::fs::write(&path, course.annotations).with_context(|| format!("cannot write {}", path.display()))?;
        }
    }
    Ok(())
}
