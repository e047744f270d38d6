//! Natural Selection's limit on a team's lead. The tests play the game's part: its ready room and its rule.

use crate::natural_selection::start;
use crate::support::{Server, at, library};
use metamod_ffi::Field::{Text, Whole};
use std::collections::HashMap;
use surefoot::game::Marks;

const REQUESTS: [&str; 2] = ["jointeamone", "jointeamtwo"];

struct Game {
    server: Server,
    /// By name, for those who are on one.
    teams: HashMap<String, usize>,
}

impl Game {
    fn new(server: Server) -> Self {
        let mut game = Self { server, teams: HashMap::new() };
        game.server.host.add_cvar("mp_limitteams", "1");
        game.server.host.add_cvar("mp_tournamentmode", "0");
        game.server.host.command("sf_mode hold");
        game
    }

    fn sizes(&self) -> [usize; 2] {
        [0, 1].map(|team| self.teams.values().filter(|&&own| own == team).count())
    }

    fn ask_for(&mut self, name: &str, team: usize) {
        let number = |cvar| self.server.host.cvar_text(cvar).unwrap().parse::<usize>().unwrap();
        let (sizes, limit) = (self.sizes(), number("mp_limitteams").max(1));
        if sizes[team] < sizes[1 - team] + limit || number("mp_tournamentmode") == 1 {
            self.teams.insert(name.into(), team);
        } else {
            self.server.host.send_message(name, c"HudText2", vec![Text("TooManyPlayersOnTeam".into()), Whole(0)]);
        }
    }

    fn play(&mut self, seconds: usize) {
        for _ in 0..seconds * 100 {
            self.server.host.frame();
            let players = self.server.host.players();
            self.teams.retain(|name, _| players.iter().any(|player| player.name == *name));
            for (name, line) in self.server.host.take_commands_by_name() {
                REQUESTS.iter().position(|known| *known == line).into_iter().for_each(|team| self.ask_for(&name, team));
            }
            for player in players {
                let team = self.teams.get(&player.name).map_or(0, |&team| team as i32 + 1);
                let (player_class, body) = if team == 0 { (1, 0) } else { (2, team * 2 - 1) };
                self.server
                    .host
                    .mark(&player.name, Marks { team, player_class, whole: [0, 0, body, 0], ..Marks::default() });
            }
        }
    }

    fn errors(&mut self) -> Vec<String> {
        crate::admission::errors(&mut self.server)
    }
}

#[test]
fn bots_that_the_limit_turns_away_are_named_once_and_join_when_it_is_lifted() {
    for (limit, remedy) in [("1", "mp_limitteams 16"), ("0", "mp_tournamentmode 1")] {
        let mut game = Game::new(start(&[]));
        game.server.host.command(&format!("mp_limitteams {limit}"));
        game.server.host.command("surefoot add 6 aliens");
        game.play(40);
        let said = game.errors();
        assert!(said.len() == 1 && said[0].contains("5 bots cannot join the aliens, as mp_limitteams"), "{said:?}");
        let status = game.server.ask("surefoot status");
        assert_eq!(status.matches("waiting in the ready room to join the aliens, as mp_limitteams").count(), 5);
        assert!(game.sizes() == [0, 1] && !status.contains("dead"), "{status}");
        game.server.host.command(remedy);
        game.play(2);
        assert_eq!(game.sizes(), [0, 6]);
    }
}

#[test]
fn bots_for_both_teams_pass_the_limit_in_silence() {
    let mut game = Game::new(start(&[]));
    ["surefoot add 6 marines", "surefoot add 6 aliens"].iter().for_each(|line| game.server.host.command(line));
    game.play(20);
    assert_eq!((game.sizes(), game.errors()), ([6, 6], vec![]));
}

#[test]
fn bots_make_room_on_the_team_that_a_person_wants() {
    for (wish, sizes) in [("sf_quota 6", [3, 3]), ("surefoot add 5", [3, 3]), ("surefoot add 2 marines", [1, 0])] {
        let mut game = Game::new(start(&[]));
        game.server.host.add_person("Hicks", at([100, 700, 0]));
        game.server.host.command(wish);
        game.play(12);
        let bots = game.server.host.players().len() - 1;
        game.ask_for("Hicks", 0);
        assert!(!game.teams.contains_key("Hicks"), "{wish}: the marines lead");
        game.play(1);
        assert_eq!(game.teams.get("Hicks"), Some(&0), "{wish}");
        game.play(12);
        assert_eq!((game.sizes(), game.server.host.players().len() - 1), (sizes, bots), "{wish}");
    }
}

#[test]
fn a_request_or_a_step_into_a_door_is_enough_where_the_game_sends_no_refusal() {
    let by_command = |server: &mut Server| server.host.type_as("Hicks", c"jointeamone");
    let by_the_door = |server: &mut Server| server.host.put("Hicks", at([400, 700, 0]));
    for ask in [by_command, by_the_door] {
        let mut game = Game::new(start(&[]));
        let door = game.server.host.add_entity("info_join_team", at([400, 700, 36]), 0.0);
        game.server.host.with_vars(door, |vars| (vars.team, vars.mins, vars.maxs) = (1, [-32.0; 3], [32.0; 3]));
        game.server.host.add_person("Hicks", at([100, 700, 0]));
        game.server.host.command("surefoot add 3");
        game.play(5);
        assert_eq!((game.sizes(), game.teams.get("Hicks")), ([2, 1], None));
        ask(&mut game.server);
        game.play(5);
        assert_eq!((game.sizes(), game.teams.get("Hicks")), ([2, 2], Some(&0)));
    }
}

#[test]
fn a_bot_with_no_team_of_its_own_takes_the_one_that_will_have_it() {
    let mut game = Game::new(start(&[]));
    game.server.host.command("surefoot add");
    game.server.host.frame();
    game.server.host.add_person("Hicks", at([100, 700, 0]));
    game.ask_for("Hicks", 0);
    game.play(4);
    assert_eq!(game.sizes(), [1, 1]);
}

#[test]
fn a_team_that_is_named_before_the_game_is_known_is_still_joined() {
    let mut server = Server::unstarted_in("ns", crate::arena::yard().spawn([100, 100, 0]), 4);
    server.load(&library());
    server.host.command("surefoot add 1 aliens");
    server.host.add_cvar("mp_combattime", "10");
    server.host.change_level("test").unwrap();
    let mut game = Game::new(server);
    game.play(3);
    assert_eq!(game.sizes(), [0, 1]);
}
