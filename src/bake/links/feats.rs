//! Proposes the links that require something of their user.

use super::feat_variants::{GAUSS_CLEARANCES, is_firm};
use super::leaps::performs_feats;
use super::proposal::Proposal;
use super::rims::{Rim, Rims};
use super::survey::Survey;
use super::variants::weakest_jump;
use crate::nav::{Ability, Feat, Jump, Kind, Motion, Profile, SpeedJump};
use glam::Vec3;
use rustc_hash::FxHashSet;

/// How far out from a ledge a gauss jump to it may begin, and one to a ledge with an item. In units.
const GAUSS_DISTANCES: [f32; 2] = [90.0, 240.0];
const FAR_GAUSS_DISTANCES: [f32; 5] = [56.0, 150.0, 340.0, 460.0, 620.0];
const GAUSS_RISES: std::ops::Range<f32> = 100.0..800.0;
const FAR_GAUSS_RISES: std::ops::Range<f32> = -128.0..800.0;
/// Ledges are tried this far apart, in units.
const LEDGE_SPACING: f32 = 192.0;
const ITEM_LEDGE_SPACING: f32 = 48.0;
/// An island with an item is tried from all sides if it has at most this many polygons.
const OUTPOST_POLYGONS: usize = 60;
/// A boost begins this far from the team-mate, who is no further than that from under the ledge. In units.
const BOOST_RUN_UP: f32 = 58.0;
const BOOST_REACH: f32 = 18.0;

pub(super) fn propose(survey: &Survey, rims: &Rims, plain: &[Proposal]) -> Vec<Proposal> {
    let Some(profile) = survey.profiles.iter().find(|profile| performs_feats(profile)) else { return Vec::new() };
    let is_too_wide = |it: &&Proposal| {
        it.link.kind == Kind::GapJump && matches!(weakest_jump(survey, profile, &it.link), None | Some(Jump::Long))
    };
    let at_speed = Feat::Speed { style: SpeedJump::Running, entry_speed: 0.0 };
    let mut proposals: Vec<Proposal> = plain
        .iter()
        .filter(is_too_wide)
        .filter(|it| it.link.via.len() == 2)
        .map(|it| it.clone().with_feat(at_speed))
        .collect();
    let mut tried = FxHashSet::default();
    for rim in rims.all.iter().filter(|rim| rim.is_ledge() && rim.opened_by.is_none() && is_firm(survey, rim.spot)) {
        let is_an_outpost = survey.has_an_item(rim.island) && survey.islands[rim.island].len() <= OUTPOST_POLYGONS;
        let spacing = if is_an_outpost { ITEM_LEDGE_SPACING } else { LEDGE_SPACING };
        let place = ((rim.spot.point / spacing).floor().as_ivec3(), (rim.outward * 0.9).round().as_ivec2(), rim.island);
        // The suit that takes the long jump module is what the gauss gun is carried in.
        if profile.can(Ability::LongJump) && survey.job.is_wanted() && tried.insert(place) {
            proposals.extend(gauss_jumps_to(survey, rim, is_an_outpost));
        }
        proposals.extend(boost_to(survey, profile, rim));
    }
    proposals.retain(|proposal| proposal.ends.iter().all(|&end| is_firm(survey, end)));
    proposals
}

fn gauss_jumps_to(survey: &Survey, rim: &Rim, is_an_outpost: bool) -> Vec<Proposal> {
    let top = survey.stepped(rim.spot, -rim.outward, 16.0);
    let (further, rises) =
        if is_an_outpost { (&FAR_GAUSS_DISTANCES[..], FAR_GAUSS_RISES) } else { (&[][..], GAUSS_RISES) };
    let foot_at = |&distance: &f32| {
        let above = rim.spot.point + rim.outward.extend(0.0) * distance;
        let floors = survey.mesh.spots_near(above, 24.0, -rises.end..-rises.start);
        let foot = floors.max_by(|a, b| a.point.z.total_cmp(&b.point.z))?;
        let foot = survey.stepped(
            foot,
            (survey.mesh.centre(foot.poly).point - foot.point).truncate().normalize_or_zero(),
            6.0,
        );
        let over = |point: Vec3| point.with_z(top.point.z.max(foot.point.z) + GAUSS_CLEARANCES[1]);
        survey.is_clear(&[foot.point, over(foot.point.midpoint(rim.spot.point)), over(top.point)]).then_some(foot)
    };
    let unaimed = Feat::Gauss { charge_seconds: 0.0, pitch: 0.0 };
    let feet = GAUSS_DISTANCES.iter().chain(further).filter_map(foot_at);
    feet.map(|foot| Proposal::new(Kind::GapJump, Motion::Leap, foot, top).with_feat(unaimed)).collect()
}

fn boost_to(survey: &Survey, profile: &Profile, rim: &Rim) -> Option<Proposal> {
    let (body, jump) = (profile.body(), survey.rules_at(rim.spot.point).jump_height());
    let (least, outward) = (jump + body.tuck() - 2.0, rim.outward.extend(0.0));
    let rise = -least - body.standing.half_size().z * 2.0..-least;
    let floor = survey.mesh.nearest(rim.spot.point + outward * BOOST_REACH, 4.0, rise)?;
    let wall = survey.mesh.walk(floor, rim.spot.point.truncate()).0;
    let base = survey.footing(survey.mesh.walk(wall, (wall.point + outward * 2.0).truncate()).0)?;
    let (from, top) = (survey.stepped(base, rim.outward, BOOST_RUN_UP), survey.stepped(rim.spot, -rim.outward, 8.0));
    let has_room = from.point.distance(base.point) > BOOST_RUN_UP - 8.0 && is_firm(survey, base);
    has_room
        .then(|| Proposal::new(Kind::DuckJump, Motion::Leap, from, top).via(vec![base.point]).with_feat(Feat::Boost))
}
