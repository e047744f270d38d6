//! `install` and `doctor`, on a server whose libraries are stand-ins that the C compiler makes.

use crate::folder::Folder;
use std::process::Command;

const PLUGIN: &str = "addons/surefoot/dlls/surefoot_mm_i386.so";
const LIST: &str = "hlds/valve/addons/metamod/plugins.ini";
const EXPORTS: &str = "int GiveFnptrsToDll, Meta_Query, Meta_Attach, Meta_Detach;";
const INSTALL: &str = "install hlds/valve --from plugin.tar.gz";
const DOCTOR: &str = "doctor hlds/valve";

/// Each with its name.
type Files<'a> = &'a [(&'a str, &'a [u8])];

impl Folder {
    /// A 32-bit library, unless `options` say otherwise.
    fn compile(&self, name: &str, source: &str, options: &[&str]) -> Vec<u8> {
        self.write("source.c", source);
        self.write(name, "");
        let mut compiler = Command::new("cc");
        compiler.args(["-m32", "-shared", "-fPIC", "-nostdlib", "source.c", "-o", name]).args(options);
        assert!(compiler.current_dir(self.path(".")).status().unwrap().success());
        std::fs::read(self.path(name)).unwrap()
    }

    fn pack(&self, archive: &str, files: Files) {
        let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), Default::default()));
        for (name, bytes) in files {
            // The name is written as it is, since the library would refuse a bad one.
            let mut header = tar::Header::new_old();
            header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
            header.set_size(bytes.len() as u64);
            header.set_cksum();
            tar.append(&header, *bytes).unwrap();
        }
        self.write(archive, tar.into_inner().unwrap().finish().unwrap());
    }

    fn pack_release(&self, defaults: &str) {
        let plugin = self.compile("plugin.so", &format!("{EXPORTS} char version[] = {defaults:?};"), &[]);
        let [settings, names] = ["surefoot.cfg", "names.txt"].map(|name| format!("addons/surefoot/defaults/{name}"));
        self.pack(
            "plugin.tar.gz",
            &[(PLUGIN, &plugin), (&settings, defaults.as_bytes()), (&names, defaults.as_bytes())],
        );
    }

    /// A 32-bit server that runs Metamod, and an archive beside it.
    fn with_a_server() -> Self {
        let folder = Self::blank();
        folder.compile("hlds/hlds_linux", "", &[]);
        folder.compile("hlds/valve/addons/metamod/metamod.so", EXPORTS, &[]);
        folder.write("hlds/valve/liblist.gam", "game \"Half-Life\"\r\ngamedll_linux \"addons/metamod/metamod.so\"\r\n");
        folder.pack_release("sf_quota 0");
        folder
    }

    fn installed() -> Self {
        let folder = Self::with_a_server();
        folder.succeed(INSTALL);
        folder
    }
}

#[track_caller]
fn assert_says(output: &str, expected: &str) {
    assert!(output.contains(expected), "expected `{expected}` in: {output}");
}

#[test]
fn install_finds_the_archive_for_the_server_and_adds_its_line_once() {
    let folder = Folder::with_a_server();
    let name = format!("surefoot-plugin-{}-linux-i386.tar.gz", surefoot::VERSION);
    assert_says(&folder.fail("install hlds/valve"), &format!("the server is 32-bit Linux, and {name} is neither"));
    std::fs::rename(folder.path("plugin.tar.gz"), folder.path(&name)).unwrap();
    folder.write(LIST, "linux a.so\r\nlinux b.so");
    for _ in 0..2 {
        assert_says(&folder.succeed("install hlds/valve"), "Start the server");
    }
    assert_eq!(folder.read(LIST), format!("linux a.so\r\nlinux b.so\r\nlinux {PLUGIN}\r\n"));
    assert_says(&folder.succeed(DOCTOR), "Nothing was found");

    folder.write(LIST, format!(";linux {PLUGIN}\n"));
    assert_says(&folder.succeed("install hlds/valve"), "commented out");
    assert_eq!(folder.read(LIST), format!(";linux {PLUGIN}\n"));
    folder.write(LIST, ";win32 surefoot_mm.dll\n");
    assert_says(&folder.succeed("install hlds/valve"), "Added Surefoot");
}

#[test]
fn an_upgrade_keeps_what_the_operator_wrote_and_renews_the_rest() {
    let (folder, home) = (Folder::installed(), "hlds/valve/addons/surefoot");
    let own = ["surefoot.cfg", "navmeshes/crossfire.toml", "navmeshes/crossfire.sfnav", "mods/own.cfg", "names.new"];
    own.iter().for_each(|name| folder.write(&format!("{home}/{name}"), "mine"));
    folder.pack_release("sf_quota 2");
    assert_says(&folder.succeed(INSTALL), "Kept your surefoot.cfg. This version's is defaults/surefoot.cfg.");
    assert_eq!(own.map(|name| folder.read(&format!("{home}/{name}"))), ["mine"; 5]);
    assert_eq!(
        ["names.txt", "defaults/surefoot.cfg"].map(|name| folder.read(&format!("{home}/{name}"))),
        ["sf_quota 2"; 2]
    );
    assert!(folder.read(&format!("hlds/valve/{PLUGIN}")).contains("sf_quota 2"));
}

#[test]
fn a_wrong_archive_is_refused_by_cause_and_nothing_is_written() {
    let folder = Folder::with_a_server();
    let (good, plugin) = (std::fs::read(folder.path("plugin.tar.gz")).unwrap(), folder.compile("a.so", EXPORTS, &[]));
    let refuses = |cause: &str| {
        assert_says(&folder.fail(INSTALL), cause);
        assert!(!folder.path("hlds/valve/addons/surefoot").exists() && !folder.path(LIST).exists());
    };
    let wide = folder.compile("a.so", EXPORTS, &["-m64"]);
    let cases: [(Files, &str); 6] = [
        (&[(PLUGIN, &plugin), ("addons/surefoot/../../liblist.gam", b"")], "is outside addons/surefoot"),
        (&[(PLUGIN, &plugin), ("server.cfg", b"")], "`server.cfg` is outside addons/surefoot"),
        (&[("addons/surefoot/README.md", b"")], "holds no plugin"),
        (
            &[("addons/surefoot/dlls/surefoot_mm_amd64.so", &wide)],
            "is for 64-bit Linux, and the server is 32-bit Linux",
        ),
        (&[(PLUGIN, &plugin[..200])], "it is damaged or cut short"),
        (&[(PLUGIN, b"<html>")], "it is not a library"),
    ];
    for (files, cause) in cases {
        folder.pack("plugin.tar.gz", files);
        refuses(cause);
    }
    for (bytes, cause) in [(&good[..good.len() - 6], "cannot unpack"), (b"<html>", "neither a .tar.gz nor a .zip")] {
        folder.write("plugin.tar.gz", bytes);
        refuses(cause);
    }
    assert_says(&folder.fail("install hlds --from plugin.tar.gz"), "is not a mod's folder");
}

#[test]
fn doctor_follows_the_way_to_metamod() {
    let folder = Folder::installed();
    let cases = [
        ("dlls/hl.so", "does not load Metamod. Set its gamedll_linux to \"addons/metamod/metamod.so\""),
        ("addons/metamod/dlls/metamod.so", "dlls/metamod.so does not exist"),
        ("addons/Metamod/metamod.so", "differs in letter case"),
    ];
    for (library, cause) in cases {
        folder.write("hlds/valve/liblist.gam", format!("gamedll_linux \"{library}\""));
        assert_says(&folder.fail(DOCTOR), cause);
        folder.succeed("doctor hlds/valve --dll addons/metamod/metamod.so");
    }
    folder.write("hlds/valve/liblist.gam", "gamedll_linux \"addons/metamod/metamod.so\"");
    folder.compile("hlds/valve/addons/metamod/metamod.so", EXPORTS, &["-m64"]);
    assert_says(
        &folder.fail(DOCTOR),
        "metamod.so would not load: it is built for 64-bit Linux, and the server is 32-bit",
    );
    std::fs::remove_dir_all(folder.path("hlds/valve/addons/metamod")).unwrap();
    assert_says(&folder.fail(INSTALL), "Metamod is missing");
}

#[test]
fn doctor_reads_plugins_ini_as_metamod_does() {
    let folder = Folder::installed();
    let cases = [
        (String::new(), "does not list Surefoot"),
        (format!("\n// linux {PLUGIN}"), "line 2: it is commented out"),
        (format!("win32 {PLUGIN}"), "it is for another system"),
        (format!("Linux {PLUGIN}"), "it must be `linux` in lower case"),
        (PLUGIN.into(), "it must be `linux` in lower case"),
        (format!("\u{feff}linux {PLUGIN}"), "byte-order mark"),
        (format!("linux \"{PLUGIN}\""), "the quotes"),
        (format!("linux {}", PLUGIN.to_uppercase()), "differs in letter case"),
        ("linux addons/surefoot_mm_i386.so".into(), "does not exist"),
        (format!("linux a.so\rlinux {PLUGIN}"), "bare carriage return"),
        (format!("linux {PLUGIN}").chars().flat_map(|c| [c, '\0']).collect(), "UTF-16"),
    ];
    for (text, cause) in cases {
        folder.write(LIST, text);
        assert_says(&folder.fail(DOCTOR), cause);
    }
    folder.write(LIST, format!("win32 surefoot_mm.dll\r\n\tlinux\t{} Bots\r\n", PLUGIN.replace('/', "\\")));
    folder.succeed(DOCTOR);
}

#[test]
fn doctor_names_a_missing_export_a_missing_library_and_one_that_is_too_old() {
    let (folder, plugin) = (Folder::installed(), format!("hlds/valve/{PLUGIN}"));
    folder.compile(&plugin, &EXPORTS.replace("Meta_Query", "_Meta_Query"), &[]);
    assert_says(&folder.fail(DOCTOR), "it does not export Meta_Query");

    let provide = |version: &str| {
        folder.write("versions", format!("{version} {{ helper; }};"));
        folder.compile("hlds/libhelper.so", "int helper;", &["-Wl,--version-script=versions,-soname=libhelper.so"]);
    };
    provide("HELPER_2");
    folder.compile(&plugin, &format!("{EXPORTS} extern int helper; int *uses = &helper;"), &["hlds/libhelper.so"]);
    folder.succeed(DOCTOR);
    provide("HELPER_1");
    assert_says(&folder.fail(DOCTOR), "it needs HELPER_2, and hlds/libhelper.so is older than that");
    std::fs::remove_file(folder.path("hlds/libhelper.so")).unwrap();
    assert_says(&folder.fail(DOCTOR), "it needs libhelper.so for 32-bit Linux, which is not installed");
}

#[test]
fn doctor_warns_of_faults_in_the_operators_files() {
    let folder = Folder::installed();
    folder.write("hlds/valve/addons/surefoot/surefoot.cfg", "\nsf_quota many");
    folder.write("hlds/valve/addons/surefoot/navmeshes/crossfire.toml", "[[obstructions]]");
    folder.write("hlds/valve/addons/surefoot/mods/tfc.cfg", "colour blue");
    folder.write("hlds/valve/addons/surefoot/sizes.cfg", "crossfire many");
    let output = folder.succeed(DOCTOR);
    ["tfc.cfg, line 1", "sizes.cfg, line 1"].iter().for_each(|fault| assert_says(&output, fault));
    assert_says(&output, "surefoot.cfg, line 2: sf_quota must be a whole number");
    assert_says(&output, "crossfire.toml, line 1: unknown field `obstructions`");
}

#[test]
fn files_under_other_spellings_are_kept_checked_and_named() {
    let (folder, home) = (Folder::with_a_server(), "hlds/valve/addons/surefoot");
    folder.write(&format!("{home}/Surefoot.cfg.txt"), "sf_quota lots");
    folder.write(&format!("{home}/sizes.txt"), "crossfire 4");
    folder.write(&format!("{home}/Names.txt"), b"\xc8\xe2\xe0\xed\n\xce\xeb\xfc\xe3\xe0\n100%");
    assert_says(&folder.succeed(INSTALL), "Kept your surefoot.cfg.");
    let answer = folder.succeed(DOCTOR);
    assert_says(&answer, "Surefoot.cfg.txt, line 1: sf_quota must be");
    assert_says(&answer, "sizes.txt is not read, as Surefoot reads sizes.cfg");
    assert_says(&answer, "Names.txt, line 1: the file is not UTF-8, and is read as windows-1251, which gives `Иван`");
    assert_says(&answer, "Names.txt, line 3: `100%` becomes `100`");
}
