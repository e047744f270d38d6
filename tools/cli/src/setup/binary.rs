//! What a library or a program is built for, exports and needs, found without loading it.

use super::platform::Platform;
use anyhow::{Context, Result, anyhow, bail, ensure};
use goblin::elf::header::{EM_386, EM_X86_64};
use goblin::elf::symver::VER_FLG_WEAK;
use goblin::pe::header::COFF_MACHINE_X86;
use goblin::{elf::Elf, pe::PE};
use std::path::Path;

const METAMOD_EXPORTS: [&str; 4] = ["GiveFnptrsToDll", "Meta_Query", "Meta_Attach", "Meta_Detach"];

pub struct Need {
    pub library: String,
    /// Such as `GLIBC_2.17`.
    pub versions: Vec<String>,
}

pub struct Binary {
    pub platform: Platform,
    exports: Vec<String>,
    pub needs: Vec<Need>,
    /// The versions that it offers to others.
    pub versions: Vec<String>,
}

fn damaged(error: goblin::error::Error) -> anyhow::Error {
    anyhow!("it is damaged or cut short ({error})")
}

impl Binary {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&std::fs::read(path).context("it cannot be read")?)
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        match bytes {
            [0x7f, b'E', b'L', b'F', ..] => Self::of_linux(&Elf::parse(bytes).map_err(damaged)?),
            [b'M', b'Z', ..] => Self::of_windows(&PE::parse(bytes).map_err(damaged)?),
            [] => bail!("it is empty"),
            _ => bail!("it is not a library"),
        }
    }

    fn of_linux(elf: &Elf) -> Result<Self> {
        let platform = match elf.header.e_machine {
            EM_386 => Platform::LinuxI386,
            EM_X86_64 => Platform::LinuxAmd64,
            _ => bail!("it is not built for an x86 processor"),
        };
        let text = |offset: usize| elf.dynstrtab.get_at(offset).map(String::from);
        let need = |&library: &&str| {
            let mut versions = Vec::new();
            for entry in elf.verneed.iter().flatten().filter(|entry| text(entry.vn_file).as_deref() == Some(library)) {
                let required = entry.iter().filter(|version| version.vna_flags & VER_FLG_WEAK == 0);
                versions.extend(required.filter_map(|version| text(version.vna_name)));
            }
            Need { library: library.into(), versions }
        };
        let defined = elf.dynsyms.iter().filter(|symbol| symbol.st_shndx != 0);
        Ok(Self {
            platform,
            exports: defined.filter_map(|symbol| text(symbol.st_name)).collect(),
            needs: elf.libraries.iter().map(need).collect(),
            versions: elf.verdef.iter().flatten().filter_map(|entry| text(entry.iter().next()?.vda_name)).collect(),
        })
    }

    fn of_windows(pe: &PE) -> Result<Self> {
        ensure!(pe.header.coff_header.machine == COFF_MACHINE_X86, "it is built for a Windows that is not 32-bit");
        Ok(Self {
            platform: Platform::WindowsI386,
            exports: pe.exports.iter().filter_map(|export| export.name.map(String::from)).collect(),
            needs: pe.libraries.iter().map(|&library| Need { library: library.into(), versions: Vec::new() }).collect(),
            versions: Vec::new(),
        })
    }

    pub fn exports(&self, name: &str) -> bool {
        self.exports.iter().any(|export| export == name)
    }

    pub fn check_platform(&self, server: Platform) -> Result<()> {
        ensure!(self.platform == server, "it is built for {}, and the server is {server}", self.platform);
        Ok(())
    }

    /// Fails unless Metamod on that server would take it.
    pub fn check_plugin(&self, server: Platform) -> Result<()> {
        self.check_platform(server)?;
        match METAMOD_EXPORTS.into_iter().find(|name| !self.exports(name)) {
            Some(name) => bail!("it does not export {name}, so it is no Metamod plugin"),
            None => Ok(()),
        }
    }
}
