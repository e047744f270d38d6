//! `surefoot show`: draws paths or the mesh for one player.

use super::navigation::Navigation;
use super::roster::Roster;
use super::senses;
use crate::map::Bounds;
use crate::nav::{Graph, Kind};
use glam::Vec3;
use metamod_ffi::{Beam, Client, Engine};

/// A client shows about 128 beams at once, and its datagram takes only a few in a frame.
const MAX_BEAMS: usize = 96;
const BEAMS_A_FRAME: usize = 8;
const REDRAW_SECONDS: f64 = 1.0;
const MESH_RADIUS: f32 = 320.0;
/// Above the floor, in units.
const RAISE: Vec3 = Vec3::new(0.0, 0.0, 6.0);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    Path,
    Mesh,
}

pub(super) struct Overlay {
    viewer: Client,
    subject: Subject,
    queue: Vec<([Vec3; 2], Kind)>,
    next_redraw: f64,
}

fn mesh_lines(graph: &Graph, eye: Vec3) -> Vec<([Vec3; 2], Kind)> {
    let mesh = graph.mesh;
    let mut lines = Vec::new();
    for poly in mesh.polys_near(Bounds::around(eye, Vec3::splat(MESH_RADIUS))) {
        // An edge that two polygons share is drawn by one of them.
        let is_mine =
            |&(edge, _): &(usize, _)| !mesh.portals(poly).any(|portal| portal.edge == edge && portal.to < poly);
        lines.extend(
            mesh.edges(poly).enumerate().filter(is_mine).map(|(_, ends)| (ends, graph.kind_of(mesh.surface(poly)))),
        );
        lines.extend(
            graph
                .links
                .leaving(poly)
                .iter()
                .map(|&id| graph.links.get(id))
                .map(|link| ([link.from, link.to], link.kind)),
        );
    }
    lines
}

impl Overlay {
    pub fn new(viewer: Client, subject: Subject) -> Self {
        Self { viewer, subject, queue: Vec::new(), next_redraw: 0.0 }
    }

    pub fn draw(&mut self, engine: &mut Engine, navigation: &Navigation, roster: &Roster, now: f64) {
        let Some(eye) = engine.vars(self.viewer.entity()).map(|vars| senses::vector(vars.origin)) else { return };
        if now >= self.next_redraw {
            self.next_redraw = now + REDRAW_SECONDS;
            let paths = roster.members.iter().filter_map(|member| member.bot.legs.navigator.path());
            self.queue = match self.subject {
                Subject::Mesh => navigation
                    .nav
                    .graphs()
                    .next()
                    .map(|graph| mesh_lines(&navigation.meshes[0].live.graph(&graph), eye))
                    .unwrap_or_default(),
                Subject::Path => paths
                    .flat_map(|path| path.waypoints.windows(2))
                    .map(|pair| ([pair[0].spot.point, pair[1].spot.point], pair[1].kind))
                    .collect(),
            };
            let distance =
                |([from, to], _): &([Vec3; 2], Kind)| crate::map::nearest_on_segment(*from, *to, eye).distance(eye);
            self.queue.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
            self.queue.truncate(MAX_BEAMS);
        }
        for (ends, kind) in self.queue.drain(..self.queue.len().min(BEAMS_A_FRAME)) {
            let beam = Beam {
                ends: ends.map(|end| (end + RAISE).into()),
                colour: kind.colour(),
                life_tenths: (REDRAW_SECONDS * 10.0) as u8 + 1,
            };
            engine.draw_beam(self.viewer, &beam);
        }
    }
}
