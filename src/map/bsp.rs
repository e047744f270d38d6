//! Reads the collision data of a BSP file, and checks it so that nothing after this can go out of bounds or loop.

use super::Bounds;
use super::pvs::Pvs;
use byteorder::{ByteOrder, LittleEndian as Le};
use glam::Vec3;

const HEADER_BYTES: usize = 4 + 15 * 8;
/// Real trees are under 200 deep. The limit keeps recursion within a thread's stack.
const MAX_DEPTH: u32 = 1024;
/// Subtrees can be shared, so a small file could describe an endless tree. Real ones unfold to under 100,000 nodes.
const MAX_UNFOLDED_NODES: u64 = 1_000_000;
/// Of planes, nodes, clip nodes or leaves. Nodes name one another in 16 bits, and some compilers write more planes.
const MAX_RECORDS: usize = 1 << 18;
/// Xash3D's BSP30ext has this after the usual header.
const EXTENDED_MARK: &[u8] = b"XASH";
/// Such a map with this many clip nodes names their children in 32 bits.
const WIDE_CLIP_NODES: std::ops::RangeInclusive<usize> = 32_767..=1 << 19;
const CLIP_NODE_BYTES: usize = 8;
const WIDE_CLIP_NODE_BYTES: usize = 12;
/// Engines have room for 512 to 4,096.
const MAX_MODELS: usize = 4096;
/// The engine's coordinates end at 4,096; some mods go to 32,768.
pub const MAX_COORDINATE: f32 = 65_536.0;
/// Far past any coordinate, and small enough that no sum or product of distances overflows.
const MAX_PLANE_DISTANCE: f32 = 1e9;
pub(super) const EMPTY_LEAF: i32 = -1;
pub(super) const SOLID_LEAF: i32 = -2;
const SKY_LEAF: i32 = -6;
const DRY_LEAVES: [i32; 3] = [EMPTY_LEAF, SOLID_LEAF, SKY_LEAF];

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BspError {
    #[error("the file is too short to be a BSP ({0} bytes)")]
    TooShort(usize),
    #[error("this is a {0} map, which GoldSrc cannot load")]
    OtherEngine(&'static str),
    #[error("this is not a GoldSrc BSP: its version is {0}, where 30 or 29 is expected")]
    Version(i32),
    #[error("the map has no crouching hull, so it was compiled for Quake and not for GoldSrc")]
    NoCrouchHull,
    #[error("the file is truncated: its {0} end past the end of the file")]
    Truncated(&'static str),
    #[error("the file is corrupt: {0}")]
    Corrupt(&'static str),
    #[error("it has {count} {name}, and no map has over {limit}")]
    TooMany { name: &'static str, count: usize, limit: usize },
}

/// A splitting plane. A child below zero is a leaf's contents, and any other is the index of a node.
#[derive(Debug, Clone, Copy)]
pub(super) struct Node {
    pub normal: Vec3,
    pub distance: f32,
    /// In front of the plane, and behind it.
    pub children: [i32; 2],
}

impl Node {
    #[inline]
    pub fn height_of(&self, point: Vec3) -> f32 {
        self.normal.dot(point) - self.distance
    }
}

/// The world, or the shape of one brush entity.
#[derive(Debug, Clone)]
pub struct Model {
    pub bounds: Bounds,
    pub(super) roots: [i32; 4],
}

pub struct Bsp {
    /// The clip nodes, followed by the nodes of the visible tree, which is the point hull.
    pub(super) nodes: Vec<Node>,
    pub models: Vec<Model>,
    pub(super) pvs: Pvs,
    /// False if no leaf holds one.
    pub(super) has_a_liquid: bool,
}

struct Lumps<'a>(&'a [u8]);

impl<'a> Lumps<'a> {
    fn bytes(&self, lump: usize, name: &'static str) -> Result<&'a [u8], BspError> {
        let [start, length] = [4, 8].map(|field| Le::read_u32(&self.0[lump * 8 + field..]) as usize);
        start.checked_add(length).and_then(|end| self.0.get(start..end)).ok_or(BspError::Truncated(name))
    }

    fn records(&self, lump: usize, name: &'static str, size: usize, limit: usize) -> Result<Vec<&'a [u8]>, BspError> {
        match self.bytes(lump, name)? {
            bytes if bytes.len() / size > limit => Err(BspError::TooMany { name, count: bytes.len() / size, limit }),
            bytes if bytes.len() % size == 0 => Ok(bytes.chunks_exact(size).collect()),
            _ => Err(BspError::Corrupt("a lump does not hold a whole number of records")),
        }
    }
}

fn read_vector(bytes: &[u8]) -> Vec3 {
    Vec3::new(Le::read_f32(bytes), Le::read_f32(&bytes[4..]), Le::read_f32(&bytes[8..]))
}

fn check_version(bytes: &[u8]) -> Result<(), BspError> {
    if bytes.len() < HEADER_BYTES {
        return Err(BspError::TooShort(bytes.len()));
    }
    match (&bytes[..4], Le::read_i32(bytes)) {
        (_, 29 | 30) => Ok(()),
        (b"BSP2" | b"2PSB", _) => Err(BspError::OtherEngine("BSP2 (extended Quake)")),
        (b"IBSP", _) => Err(BspError::OtherEngine("Quake II or Quake III")),
        (b"VBSP", _) => Err(BspError::OtherEngine("Source")),
        (_, version) => Err(BspError::Version(version)),
    }
}

impl Bsp {
    /// Returns the collision data and the text of the entities.
    pub fn parse(bytes: &[u8]) -> Result<(Self, &[u8]), BspError> {
        check_version(bytes)?;
        let lumps = Lumps(bytes);
        // Blue Shift swaps the first two lumps.
        let is_text =
            |bytes: &[u8]| bytes.trim_ascii_start().starts_with(b"{") && bytes.iter().take(16).all(|&byte| byte != 0);
        let swapped = !is_text(lumps.bytes(0, "entities")?) && is_text(lumps.bytes(1, "planes")?);
        let entity_text = lumps.bytes(usize::from(swapped), "entities")?;
        let planes = lumps.records(usize::from(!swapped), "planes", 20, MAX_RECORDS)?;
        let tree = lumps.records(5, "nodes", 24, MAX_RECORDS)?;
        let is_extended = Le::read_i32(bytes) == 30 && bytes[HEADER_BYTES..].starts_with(EXTENDED_MARK);
        let is_wide =
            is_extended && lumps.bytes(9, "clip nodes")?.len() / WIDE_CLIP_NODE_BYTES >= *WIDE_CLIP_NODES.start();
        let clip_tree = match is_wide {
            true => lumps.records(9, "clip nodes", WIDE_CLIP_NODE_BYTES, *WIDE_CLIP_NODES.end())?,
            false => lumps.records(9, "clip nodes", CLIP_NODE_BYTES, MAX_RECORDS)?,
        };
        let leaves = lumps.records(10, "leaves", 28, MAX_RECORDS)?;
        let models = lumps.records(14, "models", 64, MAX_MODELS)?;
        for lump in 2..15 {
            lumps.bytes(lump, "contents")?;
        }

        let node = |record: &[u8], children: [Option<i32>; 2]| {
            let plane =
                planes.get(Le::read_u32(record) as usize).ok_or(BspError::Corrupt("a node names a missing plane"))?;
            let (normal, distance) = (read_vector(plane), Le::read_f32(&plane[12..]));
            if !((normal.length() - 1.0).abs() < 0.01 && distance.abs() <= MAX_PLANE_DISTANCE) {
                return Err(BspError::Corrupt("a plane has no direction or no position"));
            }
            let [front, back] = children.map(|child| child.ok_or(BspError::Corrupt("a node names a missing child")));
            Ok(Node { normal, distance, children: [front?, back?] })
        };
        // Indices are read as unsigned, as some compilers write more than 32,767 clip nodes.
        let clip_child = |child: u16| match usize::from(child) < clip_tree.len() {
            true => Some(i32::from(child)),
            false => Some(i32::from(child as i16)).filter(|&contents| contents < 0),
        };
        let wide_clip_child = |child: i32| Some(child).filter(|&child| child < clip_tree.len() as i32);
        let tree_child = |child: u16| match child as i16 {
            ..0 => leaves.get(usize::from(!child)).map(|leaf| Le::read_i32(leaf).min(EMPTY_LEAF)),
            _ => (usize::from(child) < tree.len()).then(|| clip_tree.len() as i32 + i32::from(child)),
        };
        let narrow = |record: &[u8]| [4, 6].map(|at| Le::read_u16(&record[at..]));
        let clip_nodes = clip_tree.iter().map(|record| match is_wide {
            true => node(record, [4, 8].map(|at| wide_clip_child(Le::read_i32(&record[at..])))),
            false => node(record, narrow(record).map(clip_child)),
        });
        let tree_nodes = tree.iter().map(|record| node(record, narrow(record).map(tree_child)));
        let nodes = clip_nodes.chain(tree_nodes).collect::<Result<_, _>>()?;

        let model = |record: &&[u8]| {
            let (min, max) = (read_vector(record), read_vector(&record[12..]));
            let root = |hull: usize| {
                let root = Le::read_i32(&record[36 + hull * 4..]);
                match hull {
                    0 => i16::try_from(root).ok().and_then(|root| tree_child(root as u16)),
                    // There, the first clip node is the world's standing hull, and stands for none in any other hull.
                    2 | 3 if is_extended && root == 0 => None,
                    _ => Some(root).filter(|&root| root < clip_tree.len() as i32),
                }
            };
            // Compilers leave nonsense in both for a model that has no brushes.
            let sane = [min, max].iter().all(|corner| corner.abs().cmple(Vec3::splat(MAX_COORDINATE)).all());
            let bounds = if sane { Bounds::new(min, max) } else { Bounds::new(Vec3::ZERO, Vec3::ZERO) };
            Model { bounds, roots: [0, 1, 2, 3].map(|hull| root(hull).unwrap_or(EMPTY_LEAF)) }
        };
        let has_a_liquid = leaves.iter().any(|leaf| !DRY_LEAVES.contains(&Le::read_i32(leaf)));
        let pvs = Pvs::new(&tree, &leaves, lumps.bytes(4, "visibility")?);
        let bsp = Self { nodes, models: models.iter().map(model).collect(), pvs, has_a_liquid };
        let world = bsp.models.first().ok_or(BspError::Corrupt("it has no world model"))?;
        if world.roots[3] < 0 || world.roots[3] == world.roots[1] {
            return Err(BspError::NoCrouchHull);
        }
        bsp.check_trees()?;
        Ok((bsp, entity_text))
    }

    fn check_trees(&self) -> Result<(), BspError> {
        let mut measured = vec![None; self.nodes.len()];
        let mut total = 0;
        for &root in self.models.iter().flat_map(|model| &model.roots) {
            total += self.measure(root, 0, &mut measured)?.1;
            if total > MAX_UNFOLDED_NODES {
                return Err(BspError::Corrupt("its trees are far larger than any map's"));
            }
        }
        Ok(())
    }

    /// The height and the unfolded size of a subtree. A loop shows as too great a depth.
    fn measure(&self, node: i32, depth: u32, known: &mut [Option<(u32, u64)>]) -> Result<(u32, u64), BspError> {
        let Ok(index) = usize::try_from(node) else { return Ok((0, 0)) };
        if depth + known[index].map_or(0, |(height, _)| height) > MAX_DEPTH {
            return Err(BspError::Corrupt("a tree loops, or is deeper than any map's"));
        }
        if let Some(measure) = known[index] {
            return Ok(measure);
        }
        let [front, back] = self.nodes[index].children;
        let (front, back) = (self.measure(front, depth + 1, known)?, self.measure(back, depth + 1, known)?);
        Ok(*known[index].insert((front.0.max(back.0) + 1, (front.1 + back.1 + 1).min(MAX_UNFOLDED_NODES + 1))))
    }
}
