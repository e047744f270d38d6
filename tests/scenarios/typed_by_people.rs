//! Files and commands as people save and type them.

use crate::lifecycle::names;
use crate::support::{Server, utf16};
use surefoot::text::TextFile;

/// Reloads with these files in the plugin's folder, and adds bots. Returns what the reload printed too.
fn with_files(files: &[(&str, &[u8])], bots: usize) -> (Server, String) {
    let mut server = Server::new(&surefoot_maps::demo());
    files.iter().for_each(|(name, bytes)| server.write(&format!("valve/addons/surefoot/{name}"), bytes));
    // The names need no mesh.
    std::fs::remove_file(server.path("valve/maps/test.bsp")).unwrap();
    let answer = server.ask("surefoot reload");
    server.host.command(&format!("surefoot add {bots}"));
    server.host.run(bots as f64 * 0.3);
    (server, answer)
}

#[test]
fn names_in_a_windows_code_page_are_read_and_the_guess_is_named() {
    let cases: [(&[u8], _, _); 3] = [
        (
            b"\xc8\xe2\xe0\xed\r\n\xcf\xb8\xf2\xf0\r\n\xce\xeb\xfc\xe3\xe0\r\n",
            ["Иван", "Пётр", "Ольга"],
            "windows-1251",
        ),
        (b"O\x92Neil\n\x8atefan\nJos\xe9\n", ["O’Neil", "Štefan", "José"], "windows-1252"),
        (
            b"\xc3\xe9\xfe\xf1\xe3\xef\xf2\n\xcd\xdf\xea\xef\xf2\n\xcc\xe1\xf1\xdf\xe1\n",
            ["Γιώργος", "Νίκος", "Μαρία"],
            "windows-1253",
        ),
    ];
    for (bytes, expected, encoding) in cases {
        let (server, answer) = with_files(&[("names.txt", bytes)], 3);
        assert_eq!(names(&server), expected);
        assert!(
            answer.contains(&format!("names.txt, line 1: the file is not UTF-8, and is read as {encoding}")),
            "{answer}"
        );
    }
}

#[test]
fn unicode_and_latin_1_are_read_as_ever() {
    let text = "Zoë\nИван\n";
    let little = utf16(text);
    let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for (mark, bytes) in [(&b"\xef\xbb\xbf"[..], text.as_bytes()), (b"\xff\xfe", &little), (b"\xfe\xff", &big)] {
        assert_eq!([TextFile::new("", bytes).text, TextFile::new("", [mark, bytes].concat()).text], [text; 2]);
    }
    let lines = "José,Zoë,Søren,Müller,Niño,François,Åsa,Björn,João,Chloé,Hélène,Þór,Guðrún,Ñu,Café Noël,Straße,Inês,\
                 Anaïs,Benoît,Niccolò,Ægir,Øyvind,Väinö,Müller\nSøren\nNiño,sf_name_prefix «B»,x 90°,x\u{a0}1,±1,Bot²,©Bot,µBot,£5";
    let misread = lines.split(',').filter_map(|line| {
        let read = TextFile::new("", line.chars().chain(['\n']).map(|c| c as u8).collect::<Vec<_>>()).text;
        (read.trim_end() != line.replace('\u{a0}', " ")).then_some((line, read))
    });
    assert_eq!(misread.collect::<Vec<_>>(), []);
}

#[test]
fn a_damaged_file_is_named() {
    let (_, answer) = with_files(&[("names.txt", b"\xef\xbb\xbfAlder\nJos\xe9\n")], 1);
    assert!(answer.contains("names.txt, line 2: the file is not valid UTF-8"), "{answer}");
}

#[test]
fn comments_are_no_part_of_the_names() {
    let list = "; Names for our bots\n;2 admins keep them\nAlder // my friend\nBirch\t; tall\n\"Old Oak\" # quoted\nPlayer #1\n*Yew*\n";
    let (server, answer) = with_files(&[("names.txt", list.as_bytes()), ("surefoot.cfg", b"; Ours\nsf_seed 2")], 6);
    assert_eq!(names(&server), ["Alder", "Birch", "Old Oak", "Player #1", "*Yew*", "Bot 1"]);
    assert_eq!((answer.lines().count(), server.host.cvar_text("sf_seed").unwrap()), (1, "2".into()), "{answer}");
}

#[test]
fn a_name_that_must_change_is_named_with_the_cause() {
    let (_, answer) = with_files(&[("names.txt", b"100%\nAn uncommonly long name for a bot\n")], 1);
    assert!(answer.contains("line 1: `100%` becomes `100`, as the engine forbids"), "{answer}");
    assert!(answer.contains("becomes `An uncommonly long name for`, as a name has at most 27 bytes"), "{answer}");
}

#[test]
fn a_prefix_is_taken_as_it_is_quoted() {
    let cases = [
        ("\"[BOT] \"", "[BOT] Ibex"),
        ("\"=BOT=\"", "=BOT=Ibex"),
        ("= \"*BOT*\"; // stars", "*BOT*Ibex"),
        ("=BOT=", "=BOT=Ibex"),
        ("= \u{201c}B \u{201d}", "B Ibex"),
        ("\"#1;\"", "1Ibex"),
    ];
    for (value, name) in cases {
        let (mut server, answer) = with_files(&[("surefoot.cfg", format!("sf_name_prefix {value}").as_bytes())], 1);
        assert_eq!((names(&server), answer.contains("the engine forbids")), (vec![name.into()], name == "1Ibex"));
        assert_eq!(server.ask("surefoot kick ibex"), "[Surefoot] Removed 1 bot.");
    }
}

#[test]
fn files_are_read_in_any_letter_case_and_as_notepad_names_them() {
    for [settings, list] in [["Surefoot.cfg", "Names.txt"], ["surefoot.cfg.txt", "NAMES.TXT.txt"]] {
        let (server, _) = with_files(&[(settings, b"sf_name_prefix x"), (list, b"Alder")], 1);
        assert_eq!(names(&server), ["xAlder"]);
    }
    let (server, answer) = with_files(&[("surefoot.cfg", b""), ("surefoot.cfg.txt", b"sf_name_prefix x")], 1);
    assert!(answer.contains("surefoot.cfg.txt is not read, as Surefoot reads surefoot.cfg"), "{answer}");
    assert_eq!(names(&server), ["Ibex"]);
}

#[test]
fn switches_are_taken_in_any_letter_case() {
    let (mut server, _) = with_files(&[], 1);
    server.settle();
    for line in ["watch ON", "watch Off", "show OFF", "log OFF"] {
        assert_eq!(server.ask(&format!("surefoot {line}")), "", "{line}");
    }
    assert!(server.ask("surefoot show MESH").contains("there is no person"));
    assert!(server.ask("surefoot log On").contains("does not fit"));
    assert!(!std::path::Path::new("OFF").exists());
    server.host.command("sf_screen 4");
    assert!(!server.ask("surefoot status").contains("error"), "ReHLDS cuts `4:3` at the colon");
}

#[test]
fn a_name_needs_no_quotes_whatever_the_engine_breaks_it_at() {
    let list = ["O'Neil", "(1)Ibex", "{A}:b,c", "Two Words"];
    let (mut server, _) = with_files(&[("names.txt", list.join("\n").as_bytes())], 4);
    for name in list {
        assert_eq!(server.ask(&format!("surefoot kick {name} // at last")), "[Surefoot] Removed 1 bot.", "{name}");
    }
}
