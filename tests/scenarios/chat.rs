//! What bots say, and to whom.

use crate::arena::{CELL, yard};
use crate::support::{Server, at, utf16};

const FILE: &str = "valve/addons/surefoot/chat.cfg";

fn with_lines(lines: impl AsRef<[u8]>, person: &str) -> Server {
    let mut server = Server::with_bots(&yard(), 1);
    server.write(FILE, lines);
    assert!(!server.ask("surefoot reload").contains("error"));
    server.host.add_person(person, at(CELL));
    server.host.command("surefoot mode play");
    server.host.run(1.0);
    server
}

fn said_in(server: &mut Server, seconds: f64) -> Vec<String> {
    server.host.run(seconds);
    server.host.take_client_commands().into_iter().filter(|line| line.starts_with("say")).collect()
}

#[test]
fn a_bot_that_is_spoken_to_answers_once_it_has_had_time_to_type() {
    let mut server = with_lines("[spoken to]\nyes, {name}?\n[answer: hello]\nhello to you", "Ann");
    server.host.say("Ann", "IBEX, where are you");
    assert_eq!(said_in(&mut server, 2.0), [""; 0]);
    assert_eq!(said_in(&mut server, 4.0), ["say yes, Ann?"]);
    server.host.say("Ann", "Hello!");
    assert_eq!(said_in(&mut server, 8.0), ["say hello to you"]);
    for unanswered in ["ibexes", "/hello", "nothing much"] {
        server.host.say("Ann", unanswered);
        assert_eq!(said_in(&mut server, 8.0), [""; 0], "{unanswered}");
    }
    server.host.command("sf_chat 0");
    server.host.say("Ann", "hello");
    assert_eq!(said_in(&mut server, 8.0), [""; 0]);
}

#[test]
fn a_name_that_is_repeated_stays_one_argument() {
    let name = "a\";quit;%n #x";
    let mut server = with_lines("[spoken to]\nhi {name}", name);
    server.host.say(name, "ibex");
    assert_eq!(said_in(&mut server, 8.0), ["say hi aquitn x"]);
    assert_eq!(server.host.take_server_commands(), [""; 0]);
}

#[test]
fn a_translation_in_utf_16_takes_the_place_of_the_shipped_lines() {
    let text = "\u{feff}[Death]\r\nхороший выстрел, {name}\r\n";
    let mut server = with_lines(utf16(text), "Ann");
    let mut said = Vec::new();
    for _ in 0..60 {
        server.host.kill("Ann", "Ibex");
        said.extend(said_in(&mut server, 7.0));
    }
    assert!((2..15).contains(&said.len()) && said.iter().all(|line| line == "say хороший выстрел, Ann"), "{said:?}");
}

#[test]
fn a_newcomer_is_welcomed() {
    let mut server = with_lines("[welcome]\nhi {name}", "Ann");
    assert_eq!(said_in(&mut server, 25.0), [""; 0], "Ann was there from the start");
    server.host.add_person("Bo", at([1400, 600, 0]));
    assert_eq!(said_in(&mut server, 6.0), ["say hi Bo"]);
}
