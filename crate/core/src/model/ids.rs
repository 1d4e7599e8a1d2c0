//! Positions in a model's lists, each with a type of its own.

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident)*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl $name {
            /// The id of the item at a position in its list.
            pub const fn new(index: usize) -> Self {
                Self(index as u32)
            }

            /// The item's position in its list.
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    /// One of a model's nodes.
    NodeId
    /// One of a model's meshes.
    MeshId
    /// One of a model's levels of detail. The first is the finest.
    LevelId
    /// One of the polygons that a model's file stores.
    PolygonId
    /// One of a model's materials.
    MaterialId
    /// One of a model's images.
    ImageId
    /// One of the vertex attributes that a material reads.
    AttributeId
    /// One of the distinct objects that a scene loads.
    ObjectId
    /// A part of the model's file. Only a catalog knows what it leads to.
    PartHandle
}
