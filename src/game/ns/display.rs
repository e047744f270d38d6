//! What the game has put on one bot's screen.
//!
//! A message is told by its shape, and one of another shape is ignored. Versions 3.2 and 3.3 agree on all that is
//! read here. They differ in `AlienInfo` and in the research lists of `PlayHUDNot`, and what those say is taken from
//! the entities instead.

use super::round::RESET_FOR_A_MAP;
use super::unit::Kind;
use glam::Vec3;
use metamod_ffi::Field::{self, Coordinate, Whole};

/// A code of `GameStatus`.
const SPENT_LEVELS: i32 = 4;
const FRIENDLY_BLIPS: i32 = 0x80;
const ORDER_IS_ACTIVE: i32 = 0;
const RESEARCHABLE: i32 = 2;
const RESEARCHED: i32 = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Move,
    Attack,
    Build,
    Guard,
    Weld,
    Get,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Object {
    Place(Vec3),
    Unit(usize),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Order {
    pub verb: Verb,
    pub object: Object,
}

#[derive(Debug, Clone, Copy)]
struct Tech {
    impulse: u8,
    id: i32,
    needs: [i32; 2],
    flags: i32,
}

/// What a marine can ask of the commander through the game, by the impulse with which the commander turns to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Request {
    Orders = 123,
    Ammunition = 124,
    Health = 125,
}

impl Request {
    pub const BY_URGENCY: [Self; 3] = [Self::Health, Self::Ammunition, Self::Orders];

    /// The impulse with which a marine asks.
    pub fn saying(self) -> u8 {
        match self {
            Self::Orders => 80,
            Self::Ammunition => 11,
            Self::Health => 10,
        }
    }

    pub fn answer(self) -> Option<Kind> {
        match self {
            Self::Orders => None,
            Self::Ammunition => Some(Kind::Ammunition),
            Self::Health => Some(Kind::Medpack),
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Display {
    pub spent_levels: u8,
    pub order: Option<Order>,
    /// Enemies that hive sight or motion tracking shows through the walls, and how many such lists have come.
    pub blips: Vec<Vec3>,
    pub blip_lists: u64,
    /// The rest is a commander's.
    pub selection: Vec<usize>,
    requests: [u8; 3],
    techs: Vec<Tech>,
}

fn point(fields: &[Field]) -> Option<Vec3> {
    let [Coordinate(x), Coordinate(y), Coordinate(z), ..] = *fields else { return None };
    Some(Vec3::new(x, y, z)).filter(|point| point.abs().cmplt(Vec3::splat(1e6)).all())
}

fn order_in(verb: i32, fields: &[Field]) -> Option<Order> {
    let verbs = [Verb::Move, Verb::Attack, Verb::Build, Verb::Guard, Verb::Weld, Verb::Get];
    let object = match fields {
        [Whole(unit)] => Object::Unit(usize::try_from(*unit).ok()?),
        _ => Object::Place(point(fields)?),
    };
    Some(Order { verb: *verbs.get(usize::try_from(verb).ok()?.checked_sub(2)?)?, object })
}

impl Display {
    /// `me` is the index of the player whose screen it is.
    pub fn read(&mut self, me: usize, name: &str, fields: &[Field]) {
        match (name, fields) {
            // The screen of a newcomer still shows what the last player in its slot saw.
            ("GameStatus", &[Whole(RESET_FOR_A_MAP), _]) => *self = Self::default(),
            ("GameStatus", &[Whole(SPENT_LEVELS), _, Whole(levels)]) => self.spent_levels = levels as u8,
            // Everyone on the team is told of every order.
            ("SetOrder", [Whole(to), Whole(verb), object @ .., _, Whole(is_done), Whole(status)])
                if *to as usize == me =>
            {
                let order = order_in(*verb, object);
                if *is_done == 0 && *status == ORDER_IS_ACTIVE {
                    self.order = order;
                } else if self.order == order {
                    self.order = None;
                }
            }
            ("BlipList", [Whole(header), blips @ ..]) if header & FRIENDLY_BLIPS == 0 => {
                self.blips.clear();
                self.blips.extend(blips.chunks(4).filter_map(point));
                self.blip_lists += 1;
            }
            ("SetSelect", [Whole(0), Whole(count), units @ ..]) => {
                let index = |field: &Field| if let Whole(index) = *field { usize::try_from(index).ok() } else { None };
                self.selection.clear();
                self.selection.extend(units.iter().take(*count as usize).filter_map(index));
            }
            ("SetRequest", &[Whole(kind @ 123..=125), Whole(count)]) => {
                self.requests[kind as usize - 123] = count as u8
            }
            ("SetTech", &[Whole(impulse), Whole(id), Whole(first), Whole(second), _, _, Whole(flags)]) => {
                self.techs.retain(|known| known.impulse != impulse as u8);
                self.techs.push(Tech { impulse: impulse as u8, id, needs: [first, second], flags });
            }
            _ => {}
        }
    }

    pub fn has_request(&self, request: Request) -> bool {
        self.requests[request as usize - Request::Orders as usize] > 0
    }

    fn tech(&self, impulse: u8) -> Option<&Tech> {
        self.techs.iter().find(|tech| tech.impulse == impulse)
    }

    pub fn has_researched(&self, impulse: u8) -> bool {
        self.tech(impulse).is_some_and(|tech| tech.flags & RESEARCHED != 0)
    }

    /// Whether the commander's menu offers something, whatever it costs.
    pub fn offers(&self, impulse: u8) -> bool {
        let is_met = |&id: &i32| id == 0 || self.techs.iter().any(|tech| tech.id == id && tech.flags & RESEARCHED != 0);
        self.tech(impulse).is_some_and(|tech| tech.flags & RESEARCHABLE != 0 && tech.needs.iter().all(is_met))
    }
}
