//! The annotations that can be made from where a player stands and looks.

use crate::nav::Kind;
use glam::Vec3;

/// A zone is a circle of this radius around the feet, from a step below them to this height above. In units.
const ZONE_RADIUS: f32 = 96.0;
const OBSTRUCTION_RADIUS: f32 = 32.0;
const ZONE_DEPTH: f32 = 18.0;
const ZONE_HEIGHT: f32 = 72.0;
const OPERATIONS: [&str; 4] = ["use", "touch", "enter", "shoot"];

/// The first halves of the marks that take two commands.
#[derive(Default)]
pub(super) struct HalfMarks {
    from: Option<Vec3>,
    mover: Option<Vec3>,
}

pub(super) struct Stance {
    pub feet: Vec3,
    /// What the eyes are on.
    pub sight: Vec3,
}

fn point(point: Vec3) -> String {
    format!("{:?}", point.round().as_ivec3().to_array())
}

fn zone(table: &str, feet: Vec3, radius: f32) -> String {
    let (centre, elevation) = (feet.truncate().round().as_ivec2().to_array(), (feet.z - ZONE_DEPTH).round());
    format!(
        "[[{table}]]\ncentre = {centre:?}\nradius = {radius}\nelevation = {elevation}\nheight = {}\n",
        ZONE_DEPTH + ZONE_HEIGHT
    )
}

impl HalfMarks {
    /// The entry to add, or `None` for a first half.
    pub fn entry(&mut self, what: &str, Stance { feet, sight }: Stance) -> Result<Option<String>, String> {
        let mut start = || self.from.take().ok_or("`surefoot mark from` must come first");
        let ends = |from: Vec3| format!("from = {}\nto = {}\n", point(from), point(feet));
        Ok(Some(match what {
            "from" => {
                self.from = Some(feet);
                return Ok(None);
            }
            "mover" => {
                self.mover = Some(sight);
                return Ok(None);
            }
            "camp" => format!("[[camp]]\nat = {}\nwatch = {}\n", point(feet), point(sight)),
            "danger" => zone("danger", feet, ZONE_RADIUS),
            "obstruction" => zone("obstruction", feet, OBSTRUCTION_RADIUS),
            "avoid" | "precise" | "cliff" => zone("area", feet, ZONE_RADIUS) + &format!("mark = \"{what}\"\n"),
            "link" | "forbid" => format!("[[{what}]]\n{}", ends(start()?)),
            _ if Kind::ALL.iter().any(|kind| kind.to_string() == what) => {
                format!("[[link]]\nkind = \"{what}\"\n{}", ends(start()?))
            }
            _ if OPERATIONS.contains(&what) => {
                let mover = self.mover.take().ok_or("`surefoot mark mover` must come first")?;
                let at = if what == "enter" { feet + Vec3::Z * ZONE_DEPTH } else { sight };
                format!("[[control]]\nmover = {}\nat = {}\noperation = \"{what}\"\n", point(mover), point(at))
            }
            _ => {
                return Err(format!(
                    "`{what}` cannot be marked. There are camp, danger, obstruction, avoid, precise and cliff; \
                     from, and then link, forbid or a kind of link; and mover, and then use, touch, enter or shoot"
                ));
            }
        }))
    }
}
