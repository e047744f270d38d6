//! Evobot's command and files.

use crate::lifecycle::names;
use crate::natural_selection::{seat_the_joiners, start};
use crate::support::Server;
use surefoot::plugin::evobot::{TEMPLATE, config::Config};
use surefoot::text::TextFile;

const CONFIG: &str = "ns/addons/evobot/evobot.cfg";

fn settled_sizes(server: &mut Server) -> [usize; 2] {
    let mut sizes = [0; 2];
    server.host.run(15.0);
    seat_the_joiners(server).into_iter().for_each(|team| sizes[team as usize - 1] += 1);
    sizes
}

fn parse(text: &str) -> (Config, Vec<String>) {
    let (config, faults) = Config::parse(&TextFile::new("evobot.cfg", text));
    (config, faults.iter().map(ToString::to_string).collect())
}

#[test]
fn an_old_config_sets_the_sizes_the_names_and_the_life_forms() {
    let config = "Prefix=[BOT] \r\nBotFillMode = fillteams\r\nTeamSize=default:7/7\r\nTeamSize=TEST: 3/2\r\n\
                  AllowOnos=0\r\nChamberSequence=Movement/?/?\r\nEnableCommander=ifnohuman\r\n";
    let mut server =
        start(&[(CONFIG, config), ("ns/addons/evobot/evobot_names.txt", "// Mine\r\nHicks\r\nVasquez\r\n")]);
    assert_eq!(settled_sizes(&mut server), [3, 2]);
    assert_eq!(names(&server)[..2], ["[BOT]Hicks", "[BOT]Vasquez"]);
    let values = ["sf_allow_onos", "sf_allow_fade", "sf_commander"].map(|name| server.host.cvar_text(name).unwrap());
    assert_eq!(values, ["0", "1", "ifnohuman"]);
}

#[test]
fn a_key_with_no_meaning_is_named_once_and_a_wrong_value_by_its_line() {
    let mut server = start(&[]);
    server.write(CONFIG, "UseOldNav=1\nLerkCooldown=soon\n");
    let [first, second] = [(); 2].map(|()| server.ask("evobot loadconfig"));
    assert!(first.contains("`UseOldNav` has no meaning") && !second.contains("UseOldNav"), "{first}\n{second}");
    assert!(first.contains("line 2: LerkCooldown must be"), "{first}");
}

#[test]
fn the_commands_add_balance_fill_and_remove() {
    let mut server = start(&[(CONFIG, "TeamSize=default:4/4")]);
    let mut after = |lines: &[&str]| {
        lines.iter().for_each(|line| server.host.command(line));
        settled_sizes(&mut server)
    };
    assert_eq!(after(&["evobot addbot 2", "evobot addbot 2", "evobot AddBot"]), [1, 2]);
    assert_eq!(after(&["evobot removebot"]), [1, 1]);
    assert_eq!(after(&["evobot addbot 1", "evobot addbot 1", "evobot balanceteams"]), [3, 3]);
    assert_eq!(after(&["evobot removebot 2"]), [3, 2]);
    assert_eq!(after(&["evobot fillteams"]), [4, 4]);
    assert_eq!(after(&["evobot botfillmode fillteams", "evobot removebot all"]), [0, 0]);
}

#[test]
fn what_a_command_has_set_outlasts_the_map_until_the_file_is_asked_for() {
    let mut server = start(&[(CONFIG, "EnableCommander=always")]);
    assert!(server.ask("evobot commandermode sometimes").contains("never, ifnohuman or always"));
    for (line, expected) in
        [("evobot commandermode never", "never"), ("changelevel test", "never"), ("evobot loadconfig", "always")]
    {
        server.host.command(line);
        server.host.run(0.1);
        assert_eq!(server.host.cvar_text("sf_commander").unwrap(), expected, "{line}");
    }
}

#[test]
fn a_fresh_config_keeps_the_old_one_and_has_levels_to_choose() {
    let mut server = start(&[(CONFIG, "AllowLerk=0")]);
    ["evobot newconfig", "evobot loadconfig", "evobot addbot"].iter().for_each(|line| server.host.command(line));
    assert_eq!(std::fs::read_to_string(server.path(&format!("{CONFIG}.1.bak"))).unwrap(), "AllowLerk=0");
    assert!(server.ask("surefoot status").ends_with("(medium)"));
    assert!(server.ask("evobot botskill Godly").contains("easy, medium, hard, godlike"));
    server.host.command("evobot botskill Godlike");
    assert!(server.ask("surefoot status").ends_with("(godlike)"));
}

#[test]
fn evobot_itself_keeps_its_command_and_its_files() {
    let list = "linux addons/evobot/evobot_mm.so\nwin32 addons/evobot/evobot_mm.dll\n";
    let mut server = start(&[(CONFIG, "BotFillMode=fillteams"), ("ns/addons/metamod/plugins.ini", list)]);
    assert!(server.ask("evobot addbot").contains("unknown command"));
    assert_eq!(settled_sizes(&mut server), [0, 0]);
}

#[test]
fn a_level_has_its_own_figures_for_each_side() {
    let (config, faults) =
        parse("BotSkillName=Odd\nMarineReactionTime=0,4\nAlienReactionTime=.1 # quick\nAlienAimSkill=1");
    let [marine, alien] = config.skills("odd").unwrap();
    assert_eq!((marine.reaction, alien.reaction, faults.len()), (0.4, 0.1, 0));
    assert!(alien.aim_error < marine.aim_error);
    assert!(parse("DefaultSkillLevel=Odd").1[0].contains("no BotSkillName does"));
}

#[test]
fn the_template_has_no_fault() {
    let (config, faults) = parse(TEMPLATE);
    assert_eq!((faults, config.ignored.clone(), config.sizes_on("co_core")), (vec![], vec![], [4, 4]));
}

#[test]
fn an_old_config_still_outranks_our_own_after_a_command_and_a_reload() {
    let mut server = start(&[(CONFIG, "AllowOnos=0"), ("ns/addons/surefoot/surefoot.cfg", "sf_allow_onos 1")]);
    ["evobot commandermode never", "surefoot reload"].iter().for_each(|line| server.host.command(line));
    assert_eq!(server.host.cvar_text("sf_allow_onos").unwrap(), "0");
}
