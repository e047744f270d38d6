//! The build orders of `config/ns.cfg`.

use super::unit::{Kind, Side};
use super::wares::{ALIEN_UPGRADES, FORMS, MARINE_UPGRADES, RESEARCH, Research, Upgrade, WARES};
use crate::text::{Objection, Sheet, TextError, TextFile, alternatives};

/// A step of the commander's build order.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Project {
    Structure(Kind),
    Research(Research),
}

#[derive(Debug, Clone)]
pub struct Build {
    pub name: String,
    pub upgrades: Vec<Upgrade>,
}

#[derive(Debug, Clone)]
pub struct Playbook {
    /// For Combat, by side.
    pub builds: [Vec<Build>; 2],
    pub projects: Vec<Project>,
    /// What the commander hands out, the most wanted first. A repeat is one more marine who has it.
    pub equipment: Vec<Kind>,
    /// The life forms that a Classic team wants, likewise.
    pub forms: Vec<Kind>,
    /// What each life form takes from the chambers.
    pub traits: Vec<(Kind, Vec<Upgrade>)>,
}

impl Default for Playbook {
    fn default() -> Self {
        let mut playbook = Self {
            builds: Default::default(),
            projects: Vec::new(),
            equipment: Vec::new(),
            forms: Vec::new(),
            traits: Vec::new(),
        };
        playbook.read(&TextFile::new("ns.cfg", Self::DEFAULT_TEXT), &mut Sheet::default());
        playbook
    }
}

/// Looks each word of a list up among `known`.
fn list<T: Copy>(value: &str, known: impl Iterator<Item = (String, T)>) -> Result<Vec<T>, Objection> {
    let known: Vec<_> = known.collect();
    let words = value.split(|c: char| c.is_whitespace() || ",;".contains(c)).filter(|word| !word.is_empty());
    let look_up = |word: &str| {
        let spelling = word.to_lowercase().replace("armor", "armour");
        known.iter().find(|(name, _)| *name == spelling).map(|&(_, item)| item).ok_or_else(|| {
            let names = alternatives(known.iter().map(|(name, _)| name.as_str()));
            Objection::Because(format!("`{word}` has no place here. It can be {names}"))
        })
    };
    words.map(look_up).collect()
}

fn kinds(is_wanted: impl Fn(Kind) -> bool) -> impl Iterator<Item = (String, Kind)> {
    WARES
        .into_iter()
        .chain(FORMS)
        .filter(move |ware| is_wanted(ware.kind))
        .map(|ware| (ware.kind.to_string(), ware.kind))
}

fn upgrades(value: &str, known: &[Upgrade]) -> Result<Vec<Upgrade>, Objection> {
    let upgrades = list(value, known.iter().map(|upgrade| (upgrade.name.into(), *upgrade)))?;
    for (place, upgrade) in upgrades.iter().enumerate() {
        if !upgrade.after.is_empty() && upgrades[..place].iter().all(|earlier| earlier.name != upgrade.after) {
            return Err(Objection::Because(format!("`{}` must come after `{}`", upgrade.name, upgrade.after)));
        }
    }
    Ok(upgrades)
}

fn projects(value: &str) -> Result<Vec<Project>, Objection> {
    use Kind::*;
    let is_for_a_base =
        |kind| matches!(kind, Portal | Armoury | ArmsLab | PrototypeLab | Observatory | TurretFactory | Turret | Gate);
    let structures = kinds(is_for_a_base).map(|(name, kind)| (name, Project::Structure(kind)));
    list(value, structures.chain(RESEARCH.map(|research| (research.name.into(), Project::Research(research)))))
}

impl Playbook {
    pub const DEFAULT_TEXT: &str = include_str!("../../../config/ns.cfg");

    /// Changes what is in a file. A file that has builds for a side replaces all of that side's.
    pub fn read(&mut self, file: &TextFile, sheet: &mut Sheet) -> Vec<TextError> {
        let mut builds: [Vec<Build>; 2] = Default::default();
        let is_form = |kind: Kind| kind.profile().is_some();
        let faults = sheet.read(file, |section, key, value| {
            let mut add = |side: Side, known| {
                upgrades(value, known).map(|upgrades| builds[side as usize].push(Build { name: key.into(), upgrades }))
            };
            match (section, key) {
                ("combat marines", _) => add(Side::Marines, &MARINE_UPGRADES[..])?,
                ("combat aliens", _) => add(Side::Aliens, &ALIEN_UPGRADES[..])?,
                ("commander", "order") => self.projects = projects(value)?,
                ("commander", "equipment") => {
                    self.equipment = list(value, kinds(|kind| kind.is_item() && kind.cost() >= Kind::Welder.cost()))?
                }
                ("classic aliens", "forms") => {
                    self.forms = list(value, kinds(|kind| is_form(kind) && kind.cost() >= Kind::Lerk.cost()))?
                }
                ("classic aliens", _) => {
                    let form = list(key, kinds(is_form))?.first().copied().unwrap_or(Kind::Skulk);
                    let chosen = upgrades(value, &ALIEN_UPGRADES[..9])?;
                    self.traits.retain(|(known, _)| *known != form);
                    self.traits.push((form, chosen));
                }
                ("commander", _) => return Err(Objection::Because(format!("the commander has no `{key}`"))),
                _ => {
                    let headings = "[combat marines], [combat aliens], [commander] or [classic aliens]";
                    return Err(Objection::Because(format!("`{key}` must be under {headings}")));
                }
            }
            Ok(())
        });
        self.builds.iter_mut().zip(builds).filter(|(_, new)| !new.is_empty()).for_each(|(old, new)| *old = new);
        faults
    }
}
