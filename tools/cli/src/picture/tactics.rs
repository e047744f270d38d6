//! The tactical facts of a map, one kind to a picture.

use super::{Colour, INK, Picture, Shape, shaded, square};
use glam::Vec3;
use surefoot::Overview;

const SIDES: [(&str, Colour); 2] = [("first side", [255, 120, 80]), ("second side", [110, 170, 255])];
const YELLOW: Colour = [255, 225, 90];
const VIOLET: Colour = [215, 130, 255];
const GREEN: Colour = [110, 255, 150];
/// The times of arrival are shaded in bands of this many seconds.
const BAND_SECONDS: f32 = 5.0;
/// The sides are level at a place where their times differ by less than this.
const LEVEL_SECONDS: f32 = 1.0;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Facts {
    /// How much each place sees
    Sight,
    Cover,
    Chokes,
    Routes,
    /// Which side can be at each place first
    Arrival,
    /// Spots to hold, with their angles
    Posts,
    Sniping,
    Throws,
}

impl Picture {
    fn add_cells(&mut self, spacing: f32, cells: impl Iterator<Item = (Vec3, Colour)>) {
        let mut cells: Vec<_> = cells.filter(|(at, _)| self.heights.contains(&at.z)).collect();
        cells.sort_by(|a, b| a.0.z.total_cmp(&b.0.z));
        for (at, colour) in cells {
            self.shapes.push(Shape::Area(square(self.project(at), spacing * self.scale * 0.3), colour));
        }
    }

    /// Brighter for more.
    fn add_amounts(&mut self, name: &str, overview: &Overview, amounts: Vec<f32>) {
        let most = amounts.iter().copied().fold(1.0, f32::max);
        let colours = amounts.iter().map(|amount| shaded(YELLOW, amount / most));
        self.add_cells(overview.spacing, overview.cells.iter().copied().zip(colours));
        self.explain(&format!("{name}: {most:.0}"), Some(YELLOW));
        self.explain(&format!("{name}: {:.0}", most / 4.0), Some(shaded(YELLOW, 0.25)));
    }

    /// Each starts with a dot.
    fn add_lines(&mut self, name: &str, colour: Colour, lines: &[impl AsRef<[Vec3]>]) {
        let shown: Vec<&[Vec3]> =
            lines.iter().map(AsRef::as_ref).filter(|it| it.iter().any(|at| self.heights.contains(&at.z))).collect();
        for line in &shown {
            let points: Vec<_> = line.iter().map(|&point| self.project(point)).collect();
            self.shapes.extend([Shape::Area(square(points[0], 4.0), colour), Shape::Line(points, colour, 2.0)]);
        }
        self.explain(&format!("{name} ({})", shown.len()), Some(colour));
    }

    fn add_arrival(&mut self, overview: &Overview) {
        let colour = |(&first, &second): (&f32, &f32)| match (first - second).abs() < LEVEL_SECONDS {
            true => INK,
            false => {
                shaded(SIDES[usize::from(second < first)].1, 0.7_f32.powf((first.min(second) / BAND_SECONDS).floor()))
            }
        };
        let colours = overview.arrival[0].iter().zip(&overview.arrival[1]).map(colour);
        self.add_cells(overview.spacing, overview.cells.iter().copied().zip(colours));
        SIDES.into_iter().chain([("both at once", INK)]).for_each(|(name, colour)| self.explain(name, Some(colour)));
        self.explain(&format!("darker each {BAND_SECONDS} s"), None);
    }

    pub fn add_facts(&mut self, facts: Facts, overview: &Overview) {
        match facts {
            Facts::Sight => {
                self.add_amounts("places seen", overview, overview.exposure.iter().map(|&it| it.into()).collect())
            }
            Facts::Cover => {
                self.add_amounts("sides covered", overview, overview.cover.iter().map(|&it| it.into()).collect())
            }
            Facts::Chokes => self.add_lines("choke point", YELLOW, &overview.choke_points),
            Facts::Routes => {
                for ((side, colour), routes) in SIDES.into_iter().zip(&overview.routes) {
                    self.add_lines(&format!("{side}'s route"), colour, routes);
                }
            }
            Facts::Arrival => self.add_arrival(overview),
            Facts::Posts => {
                for ((side, colour), posts) in SIDES.into_iter().zip(&overview.posts) {
                    self.add_lines(&format!("{side}'s post"), shaded(colour, 0.7), posts);
                }
                self.add_lines("high ground", YELLOW, &overview.perches);
                self.add_lines("stronghold", GREEN, &overview.strongholds);
            }
            Facts::Sniping => self.add_lines("sniping line", YELLOW, &overview.sniping_lines),
            Facts::Throws => {
                self.add_lines("flash", INK, &overview.flashes);
                self.add_lines("smoke", VIOLET, &overview.smokes);
            }
        }
    }

    pub fn add_view(&mut self, from: Vec3, seen: &[Vec3], spacing: f32) {
        self.add_cells(spacing, seen.iter().map(|&at| (at, GREEN)));
        self.explain(&format!("sees the point ({})", seen.len()), Some(GREEN));
        self.add_marks("the point", INK, &[from]);
    }
}
