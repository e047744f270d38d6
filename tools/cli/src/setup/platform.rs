//! The kinds of server that there is a plugin for.

use std::fmt;
use surefoot::plugin::paths::HOME;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Platform {
    LinuxI386,
    LinuxAmd64,
    WindowsI386,
}

impl Platform {
    pub const ALL: [Self; 3] = [Self::LinuxI386, Self::LinuxAmd64, Self::WindowsI386];
    /// What most servers on this system are.
    pub const USUAL: Self = if cfg!(windows) { Self::WindowsI386 } else { Self::LinuxI386 };

    pub fn is_linux(self) -> bool {
        self != Self::WindowsI386
    }

    /// Within the mod's folder.
    pub fn plugin_path(self) -> String {
        let file = match self {
            Self::LinuxI386 => "surefoot_mm_i386.so",
            Self::LinuxAmd64 => "surefoot_mm_amd64.so",
            Self::WindowsI386 => "surefoot_mm.dll",
        };
        format!("{HOME}/dlls/{file}")
    }

    pub fn archive_name(self) -> String {
        let ending = match self {
            Self::LinuxI386 => "linux-i386.tar.gz",
            Self::LinuxAmd64 => "linux-amd64.tar.gz",
            Self::WindowsI386 => "windows-i386.zip",
        };
        format!("surefoot-plugin-{}-{ending}", surefoot::VERSION)
    }

    /// The first word of a line of `plugins.ini`, as every Metamod takes it.
    pub fn keyword(self) -> &'static str {
        if self.is_linux() { "linux" } else { "win32" }
    }

    /// The key that names the game's library in `liblist.gam`.
    pub fn game_library_key(self) -> &'static str {
        if self.is_linux() { "gamedll_linux" } else { "gamedll" }
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::LinuxI386 => "32-bit Linux",
            Self::LinuxAmd64 => "64-bit Linux",
            Self::WindowsI386 => "32-bit Windows",
        })
    }
}
