//! LXOB's materials. Modo keeps them as items in a shader tree, whose masks choose polygons by their tag.

mod item;
mod shading;

pub(super) use self::item::Items;
