//! The little of Half-Life that the host has: players who move, use, smash and shoot, and the map's machines.

mod arms;
mod machine;
mod people;
mod props;
mod pushing;
mod signals;
mod track;

use crate::edicts::{Edicts, MAX_EDICTS};
use crate::notices::Notice;
pub use arms::{Gun, Shot};
use machine::{Class, Machine};
pub(crate) use people::Person;
pub(crate) use props::PushMode;
use surefoot::map::{Map, Owner, Scene, Shape, Solid};

pub(crate) struct Game {
    map: Map,
    scene: Scene,
    machines: Vec<Machine>,
    /// By entity index.
    people: Vec<Option<Person>>,
    signals: signals::Signals,
    /// Seconds since the map began.
    now: f64,
    spawns_made: usize,
    gun: Option<Gun>,
    /// As a plugin may have it, players pass through one another.
    pub has_semiclip: bool,
    pub shots: Vec<Shot>,
    /// What the clients have yet to be told.
    pub notices: Vec<Notice>,
}

impl Game {
    /// `first_entity` is the index after the players'.
    pub fn new(map: Map, edicts: &mut Edicts, first_entity: usize) -> Self {
        (first_entity..MAX_EDICTS).for_each(|index| edicts.free(index));
        edicts.occupy(0);
        let mut machines: Vec<Machine> = Vec::new();
        for entity in &map.entities {
            let index = first_entity + machines.len();
            if let Some(machine) = Machine::new(&map, entity, index).filter(|_| index < MAX_EDICTS) {
                let model = edicts.intern(entity.text("model"));
                edicts.occupy(index).model = model;
                machines.push(machine);
            }
        }
        // The bots' idea of what never moves is not taken on trust: whatever is a machine is simulated.
        let mut scene = map.fixed_scene();
        scene.solids.retain(|solid| !matches!(solid.shape, Shape::Brush(brush) if machines.iter().any(|machine| machine.model == brush.model)));
        let people = (0..first_entity).map(|_| None).collect();
        let mut game = Self {
            map,
            scene,
            machines,
            people,
            signals: signals::Signals::default(),
            now: 0.0,
            spawns_made: 0,
            gun: None,
            has_semiclip: false,
            shots: Vec::new(),
            notices: Vec::new(),
        };
        game.start_signals();
        game.publish(edicts);
        game
    }

    /// Puts the machines and the living in the scene where they are now, all but `except`.
    fn stage(&mut self, except: &[Owner]) {
        self.scene.solids.retain(|solid| solid.owner == Owner::Fixed);
        let people = self.people.iter().enumerate().filter_map(|(index, person)| {
            Some(Solid::new(Shape::Box(person.as_ref()?.bounds()?), Owner::Player(index)))
        });
        let solids = self.machines.iter().filter_map(Machine::solid).chain(people);
        self.scene.solids.extend(solids.filter(|solid| !except.contains(&solid.owner)));
    }

    pub fn advance(&mut self, seconds: f32) {
        self.deliver_signals();
        self.now += f64::from(seconds);
        for index in 0..self.machines.len() {
            match self.machines[index].class {
                Class::Pushable => self.slide(index, seconds),
                Class::Pendulum | Class::Spinner => self.turn(index, seconds),
                Class::Wheel => self.turn_the_wheel(index, seconds),
                Class::TrackTrain => self.run_the_train(index, seconds),
                Class::Hazard | Class::Gate => self.keep_the_trigger(index),
                _ => self.run_machine(index, seconds),
            }
        }
        self.deliver_signals();
    }

    pub fn publish(&mut self, edicts: &mut Edicts) {
        for machine in self.machines.iter_mut().filter(|machine| machine.has_changed) {
            machine.publish(edicts);
        }
        for (index, person) in self.people.iter_mut().enumerate() {
            person.iter_mut().filter(|person| person.has_changed).for_each(|person| person.publish(index, edicts));
        }
    }
}
