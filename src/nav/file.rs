//! The `.sfnav` file: a header, and then the tiles and links, compressed. `docs/file-format.md` has the layout.

use super::{Jump, Kind, Layer, Link, Motion, Surface, Terrain, Tile};
use crate::map::{Hull, Layout, MoverId, Need};
use crate::recast::{MAX_LEVELS, TILE_CELLS};
use byteorder::{LittleEndian as Le, ReadBytesExt};
use glam::{I16Vec2, IVec2, IVec3, Vec3};
use std::io;
use std::path::Path;
use xxhash_rust::xxh3::xxh3_64;

const MAGIC: &[u8; 6] = b"SFNAV\0";
const VERSION: u16 = 1;
/// A map 8,192 units a side takes 15 MB for each floor that covers it.
const MAX_BYTES: u64 = 128 << 20;
/// No LZ4 block unpacks to more than this many times its size.
const MAX_COMPRESSION: usize = 255;
/// Of tiles, layers, surfaces, links and their points together. Each takes far more memory than it does of the file.
const MAX_ITEMS: usize = 500_000;
/// Profiles, and meshes.
const MAX_SETS: usize = super::profile::MAX_PROFILES;
const NO_MOVER: u16 = u16::MAX;
const HULLS: [Hull; 3] = [Hull::Standing, Hull::Large, Hull::Crouched];
const MOTIONS: [Motion; 5] = [Motion::Leap, Motion::Ladder, Motion::Swim, Motion::WallClimb, Motion::Ride];
const JUMPS: [Jump; 4] = [Jump::None, Jump::Plain, Jump::Tucked, Jump::Long];

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("it has not been baked yet")]
    Missing,
    #[error("it was baked for another version of the map, or for other settings")]
    Stale,
    #[error("it has format {0}, from a newer Surefoot; this one reads format {VERSION}")]
    Newer(u16),
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
    #[error("it cannot be read: {0}")]
    Unreadable(io::Error),
}

/// What a bake produces.
#[derive(Debug, Clone, PartialEq)]
pub struct NavData {
    /// Stands for everything that the bake depended on.
    pub key: u64,
    pub meshes: Vec<(Hull, Vec<Tile>)>,
    /// In the order of the profiles.
    pub links: Vec<Vec<Link>>,
}

#[derive(Default)]
struct Writer(Vec<u8>);

impl Writer {
    fn list<T>(&mut self, items: &[T], mut write: impl FnMut(&mut Self, &T)) {
        self.0.extend((items.len() as u32).to_le_bytes());
        items.iter().for_each(|item| write(self, item));
    }

    fn choice<T: PartialEq>(&mut self, all: &[T], chosen: T) {
        self.0.push(all.iter().position(|option| *option == chosen).unwrap_or(all.len()) as u8);
    }

    fn shorts(&mut self, numbers: &[i32]) {
        self.0.extend(numbers.iter().flat_map(|&number| (number as i16).to_le_bytes()));
    }

    fn floats(&mut self, numbers: &[f32]) {
        self.0.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    }

    fn need(&mut self, need: Option<Need>) {
        self.0.extend(need.map_or(NO_MOVER, |need| need.mover.0).to_le_bytes());
        self.0.push(need.map_or(0, |need| need.pose));
    }

    fn layer(&mut self, layer: &Layer) {
        self.shorts(&layer.corner.to_array());
        self.shorts(&layer.size.to_array());
        self.0.push(layer.level);
        self.list(&layer.surfaces, |out, surface| {
            out.0.extend(surface.terrain.bits().to_le_bytes());
            out.need(surface.need);
            out.shorts(&surface.drift.as_ivec2().to_array());
        });
        self.0.extend([&layer.heights[..], &layer.areas, &layer.portals].concat());
    }

    fn link(&mut self, link: &Link) {
        self.choice(&Kind::ALL, link.kind);
        self.choice(&MOTIONS, link.motion);
        self.choice(&JUMPS, link.jump);
        self.0.push(link.crouched.into());
        [link.from, link.to, link.facing].iter().for_each(|point| self.floats(&point.to_array()));
        self.floats(&[link.run_up, link.seconds, link.landing_speed, link.damage]);
        self.list(&link.via, |out, point| out.floats(&point.to_array()));
        self.list(&link.needs, |out, need| out.need(Some(*need)));
    }
}

/// Reads and checks. `None` is a value that is missing or out of range.
struct Reader<'a> {
    bytes: &'a [u8],
    layout: &'a Layout,
    items_left: usize,
}

impl Reader<'_> {
    fn list<T>(&mut self, read: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        self.list_of_at_most(MAX_ITEMS, read)
    }

    fn list_of_at_most<T>(&mut self, limit: usize, mut read: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let count = Some(self.bytes.read_u32::<Le>().ok()? as usize).filter(|&count| count <= limit)?;
        self.items_left = self.items_left.checked_sub(count)?;
        let mut items = Vec::with_capacity(count.min(self.bytes.len()));
        for _ in 0..count {
            items.push(read(self)?);
        }
        Some(items)
    }

    fn choice<T: Copy>(&mut self, all: &[T]) -> Option<T> {
        all.get(usize::from(self.bytes.read_u8().ok()?)).copied()
    }

    fn short(&mut self) -> Option<i32> {
        self.bytes.read_i16::<Le>().ok().map(i32::from)
    }

    fn pair(&mut self) -> Option<IVec2> {
        Some(IVec2::new(self.short()?, self.short()?))
    }

    fn float(&mut self) -> Option<f32> {
        self.bytes.read_f32::<Le>().ok().filter(|number| number.abs() <= 1e6)
    }

    fn amount(&mut self) -> Option<f32> {
        self.float().filter(|&amount| amount >= 0.0)
    }

    fn point(&mut self) -> Option<Vec3> {
        Some(Vec3::new(self.float()?, self.float()?, self.float()?))
    }

    fn need(&mut self) -> Option<Option<Need>> {
        let (mover, pose) = (self.bytes.read_u16::<Le>().ok()?, self.bytes.read_u8().ok()?);
        let exists =
            self.layout.movers.get(usize::from(mover)).is_some_and(|mover| mover.pose_numbers().contains(&pose));
        if mover == NO_MOVER { Some(None) } else { exists.then_some(Some(Need { mover: MoverId(mover), pose })) }
    }

    fn surface(&mut self) -> Option<Surface> {
        let terrain = Terrain::from_bits(self.bytes.read_u16::<Le>().ok()?)?;
        Some(Surface { terrain, need: self.need()?, drift: I16Vec2::try_from(self.pair()?).ok()? })
    }

    fn layer(&mut self) -> Option<Layer> {
        let (corner, size): (IVec3, IVec2) = (self.pair()?.extend(self.short()?), self.pair()?);
        let level = self.bytes.read_u8().ok().filter(|&level| level < MAX_LEVELS)?;
        let surfaces = self.list_of_at_most(u8::MAX.into(), Self::surface)?;
        let inside = corner.truncate().min_element() >= 0
            && size.min_element() > 0
            && (corner.truncate() + size).max_element() <= TILE_CELLS;
        let cells = inside.then(|| size.element_product() as usize)?;
        let mut grid = || self.bytes.split_off(..cells).map(<[u8]>::to_vec);
        let layer = Layer { corner, size, level, heights: grid()?, areas: grid()?, portals: grid()?, surfaces };
        layer.areas.iter().all(|&area| usize::from(area) <= layer.surfaces.len()).then_some(layer)
    }

    fn tiles(&mut self) -> Option<Vec<Tile>> {
        let tiles = self.list(|input| Some(Tile { at: input.pair()?, layers: input.list(Self::layer)? }))?;
        tiles.is_sorted_by(|a, b| (a.at.y, a.at.x) < (b.at.y, b.at.x)).then_some(tiles)
    }

    fn link(&mut self) -> Option<Link> {
        Some(Link {
            kind: self.choice(&Kind::ALL)?,
            motion: self.choice(&MOTIONS)?,
            jump: self.choice(&JUMPS)?,
            crouched: self.choice(&[false, true])?,
            from: self.point()?,
            to: self.point()?,
            facing: self.point()?,
            run_up: self.amount()?,
            seconds: self.amount()?,
            landing_speed: self.amount()?,
            damage: self.amount()?,
            via: self.list(Self::point)?,
            needs: self.list(|input| input.need().flatten())?,
        })
    }
}

impl NavData {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = Writer::default();
        body.list(&self.meshes, |out, (hull, tiles)| {
            out.choice(&HULLS, *hull);
            out.list(tiles, |out, tile| {
                out.shorts(&tile.at.to_array());
                out.list(&tile.layers, Writer::layer);
            });
        });
        body.list(&self.links, |out, links| out.list(links, Writer::link));
        let checked = [&self.key.to_le_bytes()[..], &lz4_flex::compress_prepend_size(&body.0)].concat();
        [&MAGIC[..], &VERSION.to_le_bytes(), &xxh3_64(&checked).to_le_bytes(), &checked].concat()
    }

    /// Reads a file that must have been baked with `key`, for the map that has `layout`.
    pub fn from_bytes(bytes: &[u8], key: u64, layout: &Layout) -> Result<Self, FileError> {
        let too_short = |_| FileError::Damaged("it is cut short");
        let mut rest =
            bytes.strip_prefix(MAGIC).ok_or(FileError::Damaged("it does not start as a .sfnav file does"))?;
        match rest.read_u16::<Le>().map_err(too_short)? {
            VERSION => {}
            0 => return Err(FileError::Damaged("it has no version")),
            newer => return Err(FileError::Newer(newer)),
        }
        if rest.read_u64::<Le>().map_err(too_short)? != xxh3_64(rest) {
            return Err(FileError::Damaged("its checksum is wrong"));
        }
        if rest.read_u64::<Le>().map_err(too_short)? != key {
            return Err(FileError::Stale);
        }
        let size = rest.read_u32::<Le>().map_err(too_short)?;
        if u64::from(size) > MAX_BYTES || size as usize / MAX_COMPRESSION > rest.len() {
            return Err(FileError::Damaged("it claims a size that no bake has"));
        }
        let body = lz4_flex::decompress(rest, size as usize).or(Err(FileError::Damaged("it does not decompress")))?;
        let mut input = Reader { bytes: &body, layout, items_left: MAX_ITEMS };
        let meshes = input
            .list_of_at_most(MAX_SETS, |input| Some((input.choice(&HULLS)?, input.tiles()?)))
            .ok_or(FileError::Damaged("a tile is impossible"))?;
        let links = input
            .list_of_at_most(MAX_SETS, |input| input.list(Reader::link))
            .ok_or(FileError::Damaged("a link is impossible"))?;
        Ok(Self { key, meshes, links })
    }

    pub fn load(path: &Path, key: u64, layout: &Layout) -> Result<Self, FileError> {
        match crate::read_limited(path, MAX_BYTES) {
            Ok(bytes) => Self::from_bytes(&bytes, key, layout),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(FileError::Missing),
            Err(error) => Err(FileError::Unreadable(error)),
        }
    }

    /// Writes beside `path` and then renames, so that no reader ever sees half a file.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        crate::write_whole(path, &self.to_bytes())
    }
}
