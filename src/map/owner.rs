//! What a solid belongs to.

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MoverId(pub u16);

/// Whose solid it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Owner {
    /// The world, or a brush entity that never moves.
    Fixed,
    Mover(MoverId),
    /// Any other entity, by its index on the server.
    Prop(usize),
    Player(usize),
}
