//! A map from above, as shapes that either format can draw.

mod png;
mod svg;
mod tactics;

pub use tactics::Facts;

use anyhow::{Result, bail};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;
use std::ops::RangeInclusive;
use std::path::Path;
use surefoot::map::{Bounds, Objective, ObjectiveKind};
use surefoot::nav::{Graph, Kind, Link, Surface, Terrain};

type Colour = [u8; 3];

/// In pixels.
const MAP_SIDE: f32 = 1500.0;
const MARGIN: f32 = 20.0;
/// Left of the map and under it, for the coordinates.
const AXIS_ROOM: Vec2 = Vec2::new(96.0, 28.0);
const LETTER_WIDTH: f32 = 14.0;
const LEAST_TICK_SPACING: f32 = 110.0;
const LEGEND_WIDTH: f32 = 370.0;
const LINE_HEIGHT: f32 = 24.0;
const BACKGROUND: Colour = [16, 18, 24];
const GRID: Colour = [52, 56, 68];
const INK: Colour = [230, 230, 230];

#[derive(Clone, Copy)]
pub enum Format {
    Png,
    Svg,
}

impl Format {
    pub fn of(path: &Path) -> Result<Self> {
        match path
            .extension()
            .map(|extension| extension.to_ascii_lowercase())
            .as_ref()
            .and_then(|extension| extension.to_str())
        {
            Some("png") => Ok(Self::Png),
            Some("svg") => Ok(Self::Svg),
            _ => bail!("{} must end in .png or .svg", path.display()),
        }
    }
}

/// In pixels, with y downwards.
enum Shape {
    Area(Vec<Vec2>, Colour),
    Line(Vec<Vec2>, Colour, f32),
    Text(Vec2, String),
}

pub struct Picture {
    shapes: Vec<Shape>,
    size: Vec2,
    /// The map's top left corner, and pixels a unit.
    corner: Vec2,
    scale: f32,
    heights: RangeInclusive<f32>,
    legend_lines: usize,
}

const FLOORS: [(&str, Colour); 6] = [
    ("walk", [90, 160, 220]),
    ("crouch", [150, 110, 200]),
    ("water", [40, 200, 200]),
    ("door, lift, glass", [220, 190, 110]),
    ("hurts or avoided", [220, 110, 100]),
    ("precise or cliff", [130, 190, 170]),
];

fn floor_style(graph: &Graph, surface: Surface) -> usize {
    match graph.kind_of(surface) {
        _ if surface.need.is_some() => 3,
        _ if surface.terrain.intersects(Terrain::HURTS | Terrain::AVOID) => 4,
        Kind::Swim => 2,
        Kind::Crouch => 1,
        _ if surface.terrain.intersects(Terrain::PRECISE | Terrain::CLIFF) => 5,
        _ => 0,
    }
}

fn shaded(colour: Colour, share: f32) -> Colour {
    colour.map(|part| (f32::from(part) * share) as u8)
}

fn square(centre: Vec2, half: f32) -> Vec<Vec2> {
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|corner| centre + Vec2::from(corner) * half).into()
}

impl Picture {
    /// Higher floor is lighter, and is drawn over lower floor.
    pub fn of_floor(graph: &Graph, heights: RangeInclusive<f32>, title: &str) -> Self {
        let mesh = graph.mesh;
        let height = |poly| mesh.centre(poly).point.z;
        let mut polys: Vec<_> = mesh.polys().filter(|&poly| heights.contains(&height(poly))).collect();
        polys.sort_by(|&a, &b| height(a).total_cmp(&height(b)));
        let bounds = Bounds::of(polys.iter().flat_map(|&poly| mesh.corners(poly)));
        let scale = (MAP_SIDE / bounds.size().truncate().max_element()).min(4.0);
        let size = (bounds.size().truncate() * scale
            + MARGIN * 2.0
            + Vec2::X * (LEGEND_WIDTH + LETTER_WIDTH * 2.0)
            + AXIS_ROOM)
            .max(Vec2::new(0.0, LINE_HEIGHT * 34.0));
        let mut picture = Self {
            shapes: Vec::new(),
            size,
            corner: Vec2::new(bounds.min.x, bounds.max.y),
            scale,
            heights,
            legend_lines: 0,
        };
        picture.add_axes(bounds);
        for &poly in &polys {
            let lightness = 0.3 + 0.55 * ((height(poly) - bounds.min.z) / bounds.size().z.max(1.0)).clamp(0.0, 1.0);
            let colour = FLOORS[floor_style(graph, mesh.surface(poly))].1;
            let corners: Vec<Vec2> = mesh.corners(poly).map(|corner| picture.project(corner)).collect();
            let outline = corners.iter().chain(corners.first()).copied().collect();
            picture.shapes.extend([
                Shape::Area(corners, shaded(colour, lightness)),
                Shape::Line(outline, shaded(colour, lightness * 0.7), 0.5),
            ]);
        }
        picture.explain(title, None);
        for (style, (name, colour)) in FLOORS.into_iter().enumerate() {
            if polys.iter().any(|&poly| floor_style(graph, mesh.surface(poly)) == style) {
                picture.explain(name, Some(shaded(colour, 0.6)));
            }
        }
        picture
    }

    fn project(&self, point: Vec3) -> Vec2 {
        (point.truncate() - self.corner) * Vec2::new(self.scale, -self.scale)
            + MARGIN
            + Vec2::X * (LEGEND_WIDTH + AXIS_ROOM.x)
    }

    /// A grid under the map, with x along the bottom and y down the left.
    fn add_axes(&mut self, bounds: Bounds) {
        let spacing = ((LEAST_TICK_SPACING / self.scale).ceil() as u32).next_power_of_two() as f32;
        for axis in [0, 1] {
            for tick in (bounds.min[axis] / spacing).ceil() as i32..=(bounds.max[axis] / spacing).floor() as i32 {
                let ends = [bounds.min, bounds.max].map(|mut end| {
                    end[axis] = tick as f32 * spacing;
                    self.project(end)
                });
                let label = format!("{}", tick * spacing as i32);
                let width = label.len() as f32 * LETTER_WIDTH;
                let offset = if axis == 0 { Vec2::new(-width / 2.0, 10.0) } else { Vec2::new(-width - 8.0, -8.0) };
                self.shapes.extend([Shape::Line(ends.into(), GRID, 1.0), Shape::Text(ends[0] + offset, label)]);
            }
        }
    }

    /// Rings each place that is on the floors shown.
    pub fn add_marks(&mut self, name: &str, colour: Colour, places: &[Vec3]) {
        const RADIUS: f32 = 11.0;
        const HEIGHT_ABOVE_THE_FLOOR: f32 = 64.0;
        let is_shown =
            |place: &&Vec3| [0.0, HEIGHT_ABOVE_THE_FLOOR].iter().any(|rise| self.heights.contains(&(place.z - rise)));
        let centres: Vec<Vec2> = places.iter().filter(is_shown).map(|&place| self.project(place)).collect();
        for centre in &centres {
            let ring: Vec<Vec2> =
                (0..=12).map(|step| centre + Vec2::from_angle(step as f32 * TAU / 12.0) * RADIUS).collect();
            self.shapes.extend([Shape::Line(ring.clone(), BACKGROUND, 5.0), Shape::Line(ring, colour, 2.5)]);
        }
        if !centres.is_empty() {
            self.explain(&format!("o {name} ({})", centres.len()), Some(colour));
        }
    }

    fn explain(&mut self, text: &str, colour: Option<Colour>) {
        let at = Vec2::new(MARGIN, MARGIN + self.legend_lines as f32 * LINE_HEIGHT);
        self.legend_lines += 1;
        self.shapes.extend(colour.map(|colour| Shape::Area(square(at + 8.0, 8.0), colour)));
        self.shapes.push(Shape::Text(at + Vec2::X * if colour.is_some() { 24.0 } else { 0.0 }, text.into()));
    }

    /// Each link ends in a dot.
    pub fn add_links(&mut self, graph: &Graph) {
        const FEATS: [(&str, Colour); 5] = [
            ("running_jump", [255, 245, 170]),
            ("strafe_jump", [170, 255, 215]),
            ("jump_chain", [120, 200, 140]),
            ("gauss_jump", [0, 200, 255]),
            ("boost", [215, 170, 255]),
        ];
        let is_a_feat = |name: &&str| FEATS.iter().any(|(feat, _)| feat == name);
        let name_of =
            |link: &Link| link.feat_name().filter(is_a_feat).map_or_else(|| link.kind.to_string(), String::from);
        for (name, colour) in Kind::ALL
            .map(|kind| (kind.to_string(), kind.colour()))
            .into_iter()
            .chain(FEATS.map(|(name, colour)| (name.into(), colour)))
        {
            let is_shown = |end: Vec3| self.heights.contains(&end.z);
            let links: Vec<_> = (graph.links.iter().map(|(_, link)| link))
                .filter(|link| name_of(link) == name)
                .filter(|link| is_shown(link.from) || is_shown(link.to))
                .collect();
            for link in &links {
                let points = link.way().map(|point| self.project(point)).collect();
                self.shapes.extend([
                    Shape::Line(points, colour, 1.0),
                    Shape::Area(square(self.project(link.to), 1.5), colour),
                ]);
            }
            if !links.is_empty() {
                self.explain(&format!("{name} ({})", links.len()), Some(colour));
            }
        }
    }

    pub fn add_places(&mut self, graph: &Graph) {
        for (name, places, colour) in
            [("spawn point", &graph.map.layout.spawns, INK), ("item", &graph.map.layout.items, [255, 140, 180])]
        {
            for place in places.iter().filter(|place| {
                self.heights.contains(&graph.spot_of(place).map_or(place.origin.z, |spot| spot.point.z))
            }) {
                let centre = self.project(place.origin);
                self.shapes
                    .extend([Shape::Area(square(centre, 4.0), BACKGROUND), Shape::Area(square(centre, 3.0), colour)]);
            }
            self.explain(name, Some(colour));
        }
    }

    /// Each as the outline of its bounds.
    pub fn add_objectives(&mut self, objectives: &[Objective]) {
        const KINDS: [(ObjectiveKind, Colour); 7] = [
            (ObjectiveKind::BombSite, [255, 80, 60]),
            (ObjectiveKind::Hostage, [255, 220, 120]),
            (ObjectiveKind::RescueZone, [90, 255, 170]),
            (ObjectiveKind::SafetyZone, [200, 130, 255]),
            (ObjectiveKind::EscapeZone, [255, 130, 220]),
            (ObjectiveKind::BuyZone, [190, 255, 80]),
            (ObjectiveKind::Armoury, [200, 200, 200]),
        ];
        for (kind, colour) in KINDS.into_iter().filter(|&(kind, _)| objectives.iter().any(|it| it.kind == kind)) {
            for Bounds { min, max } in objectives.iter().filter(|it| it.kind == kind).map(|it| it.bounds) {
                let outline = [min, min.with_x(max.x), max, min.with_y(max.y), min].map(|corner| self.project(corner));
                let is_shown = min.z <= *self.heights.end() && *self.heights.start() <= max.z;
                self.shapes.extend(is_shown.then(|| Shape::Line(outline.into(), colour, 2.5)));
            }
            self.explain(kind.name(), Some(colour));
        }
    }

    /// One bot's positions. The line breaks where it was teleported or respawned.
    pub fn add_trail(&mut self, number: usize, trail: &[Vec3]) {
        const JUMP_DISTANCE: f32 = 160.0;
        let hue = number as f32 * 2.4;
        let colour = [0.0, 2.1, 4.2].map(|phase: f32| (175.0 + 80.0 * (hue + phase).cos()) as u8);
        for stretch in trail.chunk_by(|a, b| a.distance(*b) < JUMP_DISTANCE) {
            self.shapes.push(Shape::Line(stretch.iter().map(|&point| self.project(point)).collect(), colour, 1.2));
        }
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        png::encode(self)
    }

    pub fn save(&self, path: &Path, format: Format) -> Result<()> {
        let bytes = match format {
            Format::Png => self.to_png()?,
            Format::Svg => svg::encode(self).into_bytes(),
        };
        crate::output::write(path, bytes)
    }
}
