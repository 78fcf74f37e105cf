use nullwell_core::{Plugin, Result, Simulation};
use nullwell_model::{Gravity, Model, Physics};
use nullwell_scene::{Looks, Renderer};
use nullwell_script::Script;
use std::sync::Arc;

pub(crate) type OpenRenderer = Arc<dyn Fn() -> Result<Box<dyn Renderer>> + Send + Sync>;

/// The plugins, physics and renderers that universes are built from and shown with.
#[derive(Clone)]
pub struct App {
    plugins: Vec<Arc<dyn Plugin>>,
    physics: Physics,
    /// With no `--renderer`, the first that opens is used.
    pub(crate) renderers: Vec<(String, OpenRenderer)>,
}

/// The stock app, with every bundled plugin, physics and renderer.
pub fn app() -> App {
    let app = App { plugins: Vec::new(), physics: Physics::default(), renderers: Vec::new() }
        .plugin(nullwell_field::FieldPlugin)
        .plugin(nullwell_protos::ProtosPlugin)
        .plugin(nullwell_halos::HalosPlugin)
        .plugin(nullwell_matter::MatterPlugin)
        .plugin(nullwell_wells::WellsPlugin)
        .plugin(nullwell_mergers::MergersPlugin)
        .plugin(nullwell_strings::StringsPlugin)
        .plugin(nullwell_ripples::RipplesPlugin)
        .plugin(nullwell_chronicle::ChroniclePlugin)
        .physics("mesh", nullwell_gravity_mesh::MeshGravity)
        .physics("direct", nullwell_gravity_direct::DirectGravity);
    #[cfg(feature = "window")]
    let app = app.renderer("kiss3d", || nullwell_render_kiss3d::Kiss3d::open("Nullwell", 1280, 720));
    app.renderer("terminal", nullwell_render_soft::Terminal::open)
}

impl App {
    /// Adds a plugin, or replaces the one with the same name.
    pub fn plugin(mut self, plugin: impl Plugin + 'static) -> Self {
        let name = plugin.name();
        put(&mut self.plugins, |known| known.name() == name, Arc::new(plugin));
        self
    }

    /// Leaves out the plugin with this name.
    pub fn without(mut self, name: &str) -> Self {
        self.plugins.retain(|plugin| plugin.name() != name);
        self
    }

    /// Adds a choice for `--physics`, or replaces the one with this name.
    pub fn physics(mut self, name: &str, gravity: impl Gravity) -> Self {
        put(&mut self.physics.0, |(known, _)| known == name, (name.to_owned(), Arc::new(gravity)));
        self
    }

    /// Adds a choice for `--renderer`, or replaces the one with this name. `open` is called if it is chosen.
    pub fn renderer<R: Renderer + 'static>(
        mut self,
        name: &str,
        open: impl Fn() -> Result<R> + Send + Sync + 'static,
    ) -> Self {
        let open: OpenRenderer = Arc::new(move || Ok(Box::new(open()?)));
        put(&mut self.renderers, |(known, _)| known == name, (name.to_owned(), open));
        self
    }

    /// A universe that has not begun, with every setting at its default.
    pub fn simulation(&self, seed: u64, level: u32) -> Result<Simulation> {
        let plugins = self.plugins.iter().map(|plugin| &**plugin);
        // Mods come last, so that they receive each event after the plugins have handled it.
        Simulation::new(
            [&Model as &dyn Plugin, &Looks, &self.physics].into_iter().chain(plugins).chain([&Script as _]),
            seed,
            level,
        )
    }

    /// [`Self::simulation`] as a closure, which a [session](nullwell_session) uses to make its universes.
    pub fn maker(&self) -> impl Fn(u64, u32) -> Result<Simulation> + use<> {
        let app = self.clone();
        move |seed, level| app.simulation(seed, level)
    }
}

fn put<T>(list: &mut Vec<T>, is_replaced: impl Fn(&T) -> bool, new: T) {
    match list.iter_mut().find(|old| is_replaced(old)) {
        Some(old) => *old = new,
        None => list.push(new),
    }
}
