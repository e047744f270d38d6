//! Why a bake can fail.

use crate::recast::RecastError;
use glam::Vec2;

#[derive(Debug, thiserror::Error)]
pub enum BakeError {
    #[error("the bake was cancelled")]
    Cancelled,
    #[error("the map has no floor that a player fits on")]
    NoFloor,
    #[error("the map has more floor than can be baked")]
    TooLarge,
    #[error("near x {} y {}, {cause}", near.x, near.y)]
    Tile { near: Vec2, cause: RecastError },
    #[error(transparent)]
    Mesh(#[from] RecastError),
}
