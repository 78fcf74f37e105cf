//! A bare start has only placed bodies, and none of the laws that shape a life that grows from a nova.

use nullwell_core::World;

/// The name of a setting whose default is 0 in a bare start. A plugin [provides](nullwell_core::Builder::provide) it.
pub struct NovaLaw(pub &'static str);

impl NovaLaw {
    /// Switches off every such law that the user has not set.
    pub fn disable_all(world: &World) {
        world.registry().provided().for_each(|Self(law)| world.default_to_zero(law, "a start with no nova"));
    }
}
