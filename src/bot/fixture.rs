//! For tests: one bot in a baked hall, with a `Knowledge` that is built by hand, and no engine.

use super::behaviour::{Requests, Situation, Stack, Start};
use super::catalogue::Catalogue;
use super::combat::{Gunner, Targeting};
use super::locale::Locale;
use super::perception::{Attention, Knowledge, Pouch, Screen, Senses, Weapon};
use super::persona::{Skill, Skills};
use super::report::Report;
use crate::bake::{Job, Recipe, bake};
use crate::map::{Map, Optics};
use crate::movement::{Context, Intent, Navigator, World};
use crate::nav::{Nav, NavData, Planner, Profiles, Reach, Traveller};
use crate::physics::{FallDamage, MovementModel, Player, Rules};
use crate::text::{Sheet, TextFile};
use crate::world::{BodyState, Embodiment, ItemMap, ItemSpot, PlayerState, Snapshot, TacticalMap};
use glam::Vec3;
use std::any::Any;
use std::sync::{Arc, LazyLock};
use surefoot_maps::MapWriter;

/// The indices of the bot and of its enemy.
pub(crate) const ME: usize = 1;
pub(crate) const ENEMY: usize = 2;
/// Where the bot stands, facing east. The hall is 2,000 units square, with a pillar at 900 to 1,100 east and 1,500 to
/// 1,700 north.
pub(crate) const START: Vec3 = Vec3::new(400.0, 1000.0, 0.0);

static HALL: LazyLock<(Arc<Map>, NavData)> = LazyLock::new(|| {
    let mut hall = MapWriter::room([0, 0, 0], [2000, 2000, 500]);
    hall.block([900, 1500, 0], [1100, 1700, 500]).spawn([400, 1000, 0]);
    baked(&hall)
});

/// For Counter-Strike's movement.
pub(crate) fn for_rounds(map: &MapWriter) -> (Arc<Nav>, Arc<TacticalMap>) {
    let map = Arc::new(Map::from_bytes(&map.to_bytes(), None).unwrap());
    let profiles = Profiles::default().moving_by(MovementModel::CounterStrike, map.layout.game);
    let recipe = Recipe::for_profiles(profiles, Rules::default(), Default::default()).unwrap();
    let nav = recipe.open(map.clone(), bake(&map, &recipe, &Job::new(0)).unwrap().data).unwrap();
    let tactics = TacticalMap::survey(&nav, &|| true).unwrap();
    (Arc::new(nav), Arc::new(tactics))
}

pub(crate) static DEPOT: LazyLock<(Arc<Nav>, Arc<TacticalMap>)> = LazyLock::new(|| for_rounds(&surefoot_maps::depot()));

fn baked(map: &MapWriter) -> (Arc<Map>, NavData) {
    let map = Arc::new(Map::from_bytes(&map.to_bytes(), None).unwrap());
    let data = bake(&map, &Recipe::standard(map.layout.game), &Job::new(0)).unwrap().data;
    (map, data)
}

pub(crate) fn catalogue_of(text: &str) -> Catalogue {
    let mut catalogue = Catalogue::default();
    let faults = Sheet::default().read(&TextFile::new("rules", text), |section, key, value| match section {
        "game" if ["models", "teams", "join"].contains(&key) => Ok(()),
        "game" => catalogue.tempo.set(key, value),
        _ => catalogue.set(section, key, value),
    });
    assert_eq!(faults, []);
    catalogue
}

pub(crate) fn half_life() -> Catalogue {
    catalogue_of(include_str!("../../config/mods/valve.cfg"))
}

pub(crate) struct Bench {
    pub nav: Arc<Nav>,
    pub tactics: Option<Arc<TacticalMap>>,
    pub spots: Vec<ItemSpot>,
    pub me: Player,
    pub health: f32,
    pub now: f64,
    pub knowledge: Knowledge,
    pub targeting: Targeting,
    pub gunner: Gunner,
    pub navigator: Navigator,
    pub catalogue: Catalogue,
    pub skill: Skill,
    pub snapshot: Snapshot,
    pub stack: Stack,
    pub reports: Vec<Report>,
    pub game: Box<dyn Any>,
    world: World,
    reach: Reach,
    optics: Optics,
    random: fastrand::Rng,
}

impl Bench {
    pub fn new() -> Self {
        Self::with(HALL.clone(), START)
    }

    pub fn on(map: &MapWriter, feet: Vec3) -> Self {
        Self::with(baked(map), feet)
    }

    fn with((map, data): (Arc<Map>, NavData), feet: Vec3) -> Self {
        Self::over(Arc::new(Recipe::standard(map.layout.game).open(map, data).unwrap()), feet)
    }

    pub fn over(nav: Arc<Nav>, feet: Vec3) -> Self {
        let graph = nav.graphs().next().unwrap();
        let me = Player::new(graph.body, feet);
        let mut bench = Self {
            me: Player { ground: Some(crate::map::Owner::Fixed), ..me },
            tactics: None,
            spots: Vec::new(),
            health: 100.0,
            now: 100.0,
            knowledge: Knowledge::default(),
            targeting: Targeting::default(),
            gunner: Gunner::default(),
            navigator: Navigator::default(),
            catalogue: half_life(),
            skill: Skills::default().named_or_usual("expert"),
            snapshot: Snapshot { players: vec![PlayerState::default(); 12], ..Snapshot::default() },
            stack: Stack::default(),
            reports: Vec::new(),
            game: Box::new(()),
            world: World::new(nav.map.fixed_scene()),
            reach: Reach::new(&graph, &Traveller::fresh(graph.profile.game), &mut Planner::default()),
            optics: Optics::new(&nav.map),
            random: fastrand::Rng::with_seed(1),
            nav,
        };
        bench.snapshot.names = ["", "Me", "Enemy", "Friend"].map(String::from).into();
        bench.put(ME, feet);
        bench
    }

    pub fn put(&mut self, index: usize, feet: Vec3) -> &mut PlayerState {
        let (body, half_size) =
            (BodyState { embodiment: Embodiment::Walking, ..BodyState::default() }, Vec3::new(16.0, 16.0, 36.0));
        let player = &mut self.snapshot.players[index];
        *player = PlayerState { body, is_drawn: true, origin: feet + Vec3::Z * half_size.z, half_size, ..*player };
        player
    }

    /// Moves the bot, and has it face a point.
    pub fn stand(&mut self, feet: Vec3, facing: Vec3) {
        self.me.origin = feet + self.me.hull().lift();
        self.me.view = crate::physics::View::along((facing - feet).with_z(0.0));
        self.put(ME, feet);
    }

    pub fn survey(&mut self) {
        self.tactics = TacticalMap::survey(&self.nav, &|| true).map(Arc::new);
    }

    pub fn add_prop(&mut self, index: usize, bounds: crate::map::Bounds) {
        let (shape, owner) = (crate::map::Shape::Box(bounds), crate::map::Owner::Prop(index));
        self.world.scene.solids.push(crate::map::Solid::new(shape, owner));
    }

    pub fn add_cloud(&mut self, centre: Vec3, radius: f32) {
        self.optics.clouds.push(crate::map::Cloud { centre, radius, until: f64::MAX });
    }

    /// Hands the bot a weapon, drawn, with this many rounds beside any clip.
    pub fn give(&mut self, id: usize, class: &str, clip: Option<u32>, rounds: u32) {
        let (hud, pouches) = (&mut self.knowledge.hud, [Some(Pouch { kind: id, capacity: 250 }), None]);
        hud.learn(Weapon { id, command: class.into(), class: class.into(), pouches, clip });
        hud.set_ammunition(id, rounds);
        hud.set_enabled(id, true);
        hud.set_drawn(id);
        hud.carried |= 1 << id;
    }

    /// Has the bot look, react, and choose its target and weapon.
    pub fn notice(&mut self) {
        self.notice_amid(|_| {});
    }

    /// The same, with something that happens before each look.
    pub fn notice_amid(&mut self, happen: impl Fn(&mut Snapshot)) {
        for _ in 0..4 {
            happen(&mut self.snapshot);
            self.now += 0.25;
            self.snapshot.now = self.now;
            self.at(|bench, here| {
                let senses = Senses {
                    snapshot: bench.snapshot,
                    optics: bench.optics,
                    sightlines: None,
                    screen: Screen::Wide,
                    fog: None,
                };
                bench.knowledge.perceive(
                    senses,
                    &here,
                    Attention::Everything,
                    (bench.spots, bench.catalogue, bench.skill),
                    bench.random,
                );
                bench.gunner.feel(&bench.knowledge.hud, bench.skill, here.now, bench.random, bench.reports);
                bench.targeting.choose_target(&here, bench.knowledge);
                bench.targeting.choose_weapon(&here, bench.knowledge, (bench.catalogue, bench.skill), bench.gunner);
            });
        }
    }

    /// Runs the stack for one tick, which is a review.
    pub fn tick(&mut self) -> Requests {
        self.now += 1.0 / 60.0;
        self.with_situation(|bot, stack| {
            stack.run(bot);
            std::mem::take(&mut bot.requests)
        })
    }

    pub fn with_situation<T>(&mut self, work: impl FnOnce(&mut Situation, &mut Stack) -> T) -> T {
        self.at(|bench, here| {
            let mut bot = Situation {
                here,
                now: here.now,
                me: here.me,
                knowledge: bench.knowledge,
                targeting: bench.targeting,
                gunner: bench.gunner,
                navigator: bench.navigator,
                last_intent: Intent::default(),
                reach: bench.reach,
                items: ItemMap { spots: bench.spots, ..ItemMap::default() },
                tactics: bench.tactics,
                catalogue: bench.catalogue,
                skill: bench.skill,
                random: bench.random.fork(),
                is_reviewing: true,
                requests: Requests::default(),
                reports: bench.reports,
                outcome: None,
                game: Some(bench.game),
            };
            work(&mut bot, bench.stack)
        })
    }

    pub fn start(&mut self, start: Start) -> Requests {
        self.stack.push(start);
        self.tick()
    }

    /// What `status` would say of each action, the top one first.
    pub fn doing(&self) -> Vec<String> {
        self.stack.activities().map(ToString::to_string).collect()
    }

    pub fn at<T>(&mut self, work: impl FnOnce(Parts, Locale) -> T) -> T {
        let Self {
            nav, me, health, now, world, knowledge, targeting, gunner, catalogue, skill, snapshot, stack, ..
        } = self;
        let graph = nav.graphs().next().unwrap();
        let cx = Context {
            graph,
            baked: graph,
            detours: &mut Default::default(),
            world,
            planner: &mut Planner::default(),
            random: &mut fastrand::Rng::with_seed(0),
            me,
            index: ME,
            health: *health,
            fall_damage: FallDamage::Realistic,
            now: *now,
        };
        let (reports, game, reach, optics, random) =
            (&mut self.reports, &mut *self.game, &self.reach, &self.optics, &mut self.random);
        work(
            Parts {
                tactics: self.tactics.as_ref(),
                spots: &self.spots,
                navigator: &self.navigator,
                knowledge,
                targeting,
                gunner,
                catalogue,
                skill,
                snapshot,
                stack,
                reports,
                game,
                reach,
                optics,
                random,
            },
            Locale::of(&cx),
        )
    }
}

/// The bench, but for what its `Locale` borrows.
pub(crate) struct Parts<'a> {
    pub navigator: &'a Navigator,
    pub knowledge: &'a mut Knowledge,
    pub targeting: &'a mut Targeting,
    pub gunner: &'a mut Gunner,
    pub catalogue: &'a Catalogue,
    pub skill: &'a Skill,
    pub game: &'a mut dyn Any,
    tactics: Option<&'a Arc<TacticalMap>>,
    spots: &'a [ItemSpot],
    snapshot: &'a Snapshot,
    stack: &'a mut Stack,
    reports: &'a mut Vec<Report>,
    pub reach: &'a Reach,
    optics: &'a Optics,
    random: &'a mut fastrand::Rng,
}
