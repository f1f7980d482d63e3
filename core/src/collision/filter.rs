//! How colliders are named, and which of them a query sees.

/// Names a collider. The built-in world's ids carry a generation, so a stale one is an error; a
/// host's own collision may use any bits. The default is [`NONE`](Self::NONE).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
// Four-byte alignment makes a character's events a quarter smaller, which speeds up large crowds.
#[repr(Rust, packed(4))]
pub struct ColliderId(u64);

const KEYED: u64 = 1 << 63;

impl ColliderId {
    /// Names no collider, such as the ground that a character's floor height makes.
    pub const NONE: Self = Self(0);

    /// The id with these bits.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The id of the collider that is [added with this key](super::World::add_keyed), in any world.
    /// A key's highest bit does not count.
    pub const fn from_key(key: u64) -> Self {
        Self(key | KEYED)
    }

    pub(crate) const fn is_keyed(self) -> bool {
        self.0 & KEYED != 0
    }

    /// This id as a number.
    pub const fn to_bits(self) -> u64 {
        self.0
    }
}

/// What a collider is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ColliderKind {
    /// Blocks what moves into it.
    #[default]
    Solid,
    /// Blocks nothing; characters report entering and leaving it.
    #[doc(alias("sensor", "area"))]
    Trigger,
    /// Another character's body. It blocks, and two characters that approach each other split the
    /// gap between them.
    Character,
}

/// Which colliders a query sees. By default: solids and characters on every layer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Filter<'a> {
    /// A collider is seen if it shares a bit with this mask.
    #[doc(alias("collision mask", "layer mask"))]
    pub layers: u32,
    /// Colliders that are never seen.
    pub ignore: &'a [ColliderId],
    /// Whether [`ColliderKind::Solid`] is seen.
    pub solids: bool,
    /// Whether [`ColliderKind::Character`] is seen.
    pub characters: bool,
    /// Whether [`ColliderKind::Trigger`] is seen.
    pub triggers: bool,
}

impl Default for Filter<'_> {
    fn default() -> Self {
        Self { layers: u32::MAX, ignore: &[], solids: true, characters: true, triggers: false }
    }
}

impl<'a> Filter<'a> {
    setters! {
        with_layers => layers: u32,
        with_ignore => ignore: &'a [ColliderId],
        with_solids => solids: bool,
        with_characters => characters: bool,
        with_triggers => triggers: bool,
    }

    /// Whether a query with this filter sees such a collider.
    #[inline]
    pub fn accepts(&self, collider: ColliderId, layers: u32, kind: ColliderKind) -> bool {
        self.sees(kind) && self.layers & layers != 0 && !self.ignore.contains(&collider)
    }

    #[inline]
    pub(crate) fn sees(&self, kind: ColliderKind) -> bool {
        match kind {
            ColliderKind::Solid => self.solids,
            ColliderKind::Trigger => self.triggers,
            ColliderKind::Character => self.characters,
        }
    }
}
