//! Floor that only a feat leads to from where play goes on, and from which there is a plain way back.

use super::search::Gatekeeper;
use super::{Graph, LinkId, Traveller};
use crate::recast::PolyRef;
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) struct Outpost {
    /// Floor in play that one can get back to.
    pub exit: PolyRef,
    pub entrances: Vec<LinkId>,
}

/// `traveller` has no means for any feat.
pub(super) fn find(
    graph: &Graph,
    traveller: &Traveller,
    is_in_play: impl Fn(PolyRef) -> bool,
    gates: Gatekeeper,
) -> FxHashMap<PolyRef, Outpost> {
    let mut outposts: FxHashMap<PolyRef, Outpost> = FxHashMap::default();
    for (entrance, _) in graph.links.iter().filter(|(_, link)| link.feat().is_some()) {
        let [from, to] = graph.links.ends(entrance).map(|end| end.poly);
        if !is_in_play(from) || is_in_play(to) {
            continue;
        }
        let (mut ways_in, mut open) = (FxHashMap::from_iter([(to, Vec::new())]), vec![to]);
        let mut exits = Vec::new();
        while let Some(poly) = open.pop() {
            for next in graph.neighbours(traveller, poly, gates).map(|arrival| arrival.spot.poly) {
                if is_in_play(next) {
                    exits.push((poly, next));
                    continue;
                }
                open.extend((!ways_in.contains_key(&next)).then_some(next));
                ways_in.entry(next).or_default().push(poly);
            }
        }
        let mut leads_out = FxHashSet::default();
        while let Some((poly, exit)) = exits.pop() {
            if leads_out.insert(poly) {
                outposts.entry(poly).or_insert(Outpost { exit, entrances: Vec::new() }).entrances.push(entrance);
                exits.extend(ways_in[&poly].iter().map(|&before| (before, exit)));
            }
        }
    }
    outposts
}
