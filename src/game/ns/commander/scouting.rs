//! The commander's scans of the hive sites, which find a hive while it is still growing.

use super::screen::{Deed, Memory, Screen};
use super::works::Choice;
use crate::game::ns::atlas::Atlas;
use crate::game::ns::field::{Field, ON_A_NODE, least};
use crate::game::ns::strategy::Strategy;
use crate::game::ns::unit::Kind;

/// A hive grows for 180 s, and a squad needs about half of that to get there. In seconds.
const STALE_SECONDS: f32 = 80.0;
/// The share of an observatory's energy that a scan takes.
const SCAN_CHARGE: f32 = 0.2;

/// Of the site without a known hive that the team has not seen for longest.
fn scan(field: &Field, atlas: &Atlas, strategy: &Strategy) -> Option<Deed> {
    let observatory = field.built(Kind::Observatory).find(|it| it.charge() >= SCAN_CHARGE)?;
    let sites = atlas.of_kind(Kind::Hive).filter(|(_, site)| !field.knows_an_enemy_hive_within(site.origin, ON_A_NODE));
    let ages = sites.map(|(number, site)| (strategy.time_since_visit(number, field), site.floor));
    let (_, place) = least(ages.filter(|&(age, _)| age > STALE_SECONDS), |&(age, _)| -age)?;
    Some(Deed::Scan(observatory.index, place))
}

pub(super) fn next(screen: &Screen, memory: &Memory) -> Choice {
    if !screen.offers(Kind::Scan) || memory.has_lately(screen.here.now, |deed| matches!(deed, Deed::Scan(..))) {
        return None;
    }
    Some((scan(screen.field, screen.atlas, screen.strategy)?, "a hive may be growing there"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::ns::atlas::Landmark;
    use crate::game::ns::commander::screen::US;
    use crate::game::ns::tests::recordings::{known_to, middle_game};
    use glam::Vec3;

    #[test]
    fn a_site_with_no_known_hive_is_scanned_once_there_is_energy() {
        let (mut field, mut atlas) = (known_to(US, &middle_game()), Atlas::default());
        let taken = field.enemy_structures().find(|it| it.kind == Kind::Hive).unwrap().origin;
        let site = |origin| Landmark { kind: Kind::Hive, origin, floor: origin, outpost: None };
        atlas.landmarks = vec![site(taken), site(Vec3::ZERO)];
        let index = field.built(Kind::Observatory).next().unwrap().index;
        let scans = [3.1, 3.5].map(|progress| {
            field.others.iter_mut().for_each(|record| record.unit.progress = progress);
            scan(&field, &atlas, &Strategy::new(US))
        });
        assert_eq!(scans, [None, Some(Deed::Scan(index, Vec3::ZERO))]);
    }
}
