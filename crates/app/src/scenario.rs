//! Scenarios: RON files that say how a universe starts, and how it is first seen.

use crate::tuning::parse_assignment;
use crate::{bundled, input};
use anyhow::{Context, Result, anyhow, bail, ensure};
use nullwell_core::settings::Assignment;
use nullwell_core::{AnyCommand, Configure, Layer, Level, Query, Simulation, Snapshot, Value};
use nullwell_field::{Paint, SkipToMatter};
use nullwell_matter::{ImportParcels, SpawnGalaxy};
use nullwell_mergers::{MergerCount, SolveOrbit};
use nullwell_model::{Life, Spin, Vector};
use nullwell_scene::{Camera, Time, View};
use nullwell_script::ModFiles;
use nullwell_session::{PACES, Question, Request};
use nullwell_wells::{ImportWells, PlaceWells, SpawnWell};
use ron::extensions::Extensions;
use serde::Deserialize;
use std::path::{Path, PathBuf};

const MAX_BYTES: u64 = 16 << 20;

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Scenario {
    pub title: String,
    pub hint: String,
    /// Changes to offer the player, each as a label and either a `--set` assignment or a mod.
    what_if: Vec<(String, String)>,
    pub seed: Option<u64>,
    pub level: Option<u32>,
    settings: serde_json::Map<String, Value>,
    pub mods: Vec<PathBuf>,
    pub paint: Option<PathBuf>,
    strokes: Vec<Paint>,
    wells: Vec<SpawnWell>,
    galaxies: Vec<SpawnGalaxy>,
    binary: Option<Binary>,
    view: Option<View>,
    camera: Camera,
    pace: Option<f64>,
    beside: Option<Beside>,
    /// Settings that change once its bodies are in place.
    #[serde(skip)]
    late_settings: serde_json::Map<String, Value>,
    #[serde(skip)]
    origin: Origin,
}

/// A second future, and how it differs.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Beside {
    /// The names of the first future and of the second.
    names: [String; 2],
    #[serde(default)]
    settings: serde_json::Map<String, Value>,
    #[serde(default)]
    galaxies: Option<Vec<SpawnGalaxy>>,
    #[serde(default)]
    wells: Option<Vec<SpawnWell>>,
}

/// Two wells on the circular orbit from which they merge after `orbits` turns.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Binary {
    mass_ratio: f64,
    orbits: f64,
    mass: f64,
    #[serde(default)]
    spins: [Spin; 2],
}

#[derive(Clone, Default)]
struct Origin {
    name: String,
    text: String,
}

impl Origin {
    /// `file:line` for the first place outside a comment where a field or key appears.
    fn of(&self, key: &str) -> String {
        self.within("", key)
    }

    /// Like [`Self::of`], but searches from the start of `field`.
    fn within(&self, field: &str, key: &str) -> String {
        let has = |line: &str, word: &str| line.split("//").next().is_some_and(|code| code.contains(word));
        let mut lines = (1..).zip(self.text.lines()).skip_while(|(_, line)| !has(line, field));
        format!("{}:{}", self.name, lines.find(|(_, line)| has(line, key)).map_or(1, |(number, _)| number))
    }
}

impl Scenario {
    /// The bundled scenario with this name, or else the file at this path.
    pub fn find(start: &Path) -> Result<Self> {
        if let Some((name, text)) = bundled::scenarios().find(|(name, _)| start == Path::new(name)) {
            return Self::parse(format!("{name}.ron"), text.to_owned());
        }
        if start.extension().is_none() && !start.exists() {
            bail!(nullwell_core::unknown(
                "scenario",
                &start.to_string_lossy(),
                bundled::scenarios().map(|(name, _)| name)
            ));
        }
        let mut scenario = Self::parse(
            start.display().to_string(),
            input::read_text(start, MAX_BYTES)?.replace("\r\n", "\n").replace('\r', "\n"),
        )?;
        let folder = start.parent().unwrap_or(Path::new(""));
        scenario.paint = scenario.paint.map(|path| folder.join(path));
        let is_file = |path: &Path| path.extension().is_some() || folder.join(path).is_dir();
        scenario.mods.iter_mut().filter(|path| is_file(path)).for_each(|path| *path = folder.join(&*path));
        for (_, change) in scenario
            .what_if
            .iter_mut()
            .filter(|(_, change)| !change.contains('=') && is_file(change.as_ref()))
        {
            *change = folder.join(&*change).display().to_string();
        }
        Ok(scenario)
    }

    fn parse(name: String, text: String) -> Result<Self> {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        let scenario: Self = options.from_str(&text).map_err(|error| match error.code {
            ron::Error::ExceededRecursionLimit => {
                anyhow!("{name}:{}: it nests deeper than the limit", error.span.end.line)
            }
            cause => anyhow!("{name}:{}: {cause}", error.span.end.line),
        })?;
        let scenario = Self { origin: Origin { name, text }, ..scenario };
        let (slowest, fastest) = PACES.into_inner();
        let (lowest, highest) = Level::RANGE.into_inner();
        ensure!(
            PACES.contains(&scenario.pace()),
            "{}: pace must be from {slowest} to {fastest} steps a second",
            scenario.origin.of("pace")
        );
        ensure!(
            scenario.level.is_none_or(|level| Level::RANGE.contains(&level)),
            "{}: level must be from {lowest} to {highest}",
            scenario.origin.of("level")
        );
        scenario.question().with_context(|| scenario.origin.of("what_if"))?;
        Ok(scenario)
    }

    /// The names of its two futures, if it has two.
    pub fn names(&self) -> Option<[String; 2]> {
        self.beside.as_ref().map(|beside| beside.names.clone())
    }

    /// The scenario for the second future, or this one unchanged if it has no second future.
    pub fn second(mut self) -> Self {
        let Some(Beside { settings, galaxies, wells, .. }) = self.beside.take() else { return self };
        let (galaxies, wells) = (galaxies.unwrap_or(self.galaxies), wells.unwrap_or(self.wells));
        Self { late_settings: settings, galaxies, wells, ..self }
    }

    pub fn question(&self) -> Result<Option<Question>> {
        let offer = |(words, change): &(String, String)| {
            if !change.contains('=') {
                return Ok((words.clone(), Request::LoadMod(change.into())));
            }
            let assignments = vec![Assignment { source: "live edit".into(), ..parse_assignment(change)? }];
            Ok((words.clone(), Request::Command(Configure { layer: Layer::Live, assignments }.into())))
        };
        let offers = self.what_if.iter().map(offer).collect::<Result<Vec<_>>>()?;
        let question = Question { title: self.title.clone(), hint: self.hint.clone(), offers };
        Ok(Some(question).filter(|question| !question.hint.is_empty() || !question.offers.is_empty()))
    }

    /// Fails on the first offer that names an unknown setting or mod, or a value out of range.
    pub fn check_offers(&self, snapshot: &Snapshot) -> Result<()> {
        for (_, change) in &self.what_if {
            let source = self
                .origin
                .within("what_if", &format!("{}\"", change.rsplit(['/', '\\']).next().unwrap_or_default()));
            if change.contains('=') {
                let assignment = Assignment { source: source.clone(), ..parse_assignment(change)? };
                snapshot.all_settings().get(&assignment.name).context(source)?;
                snapshot.with_edits(&[assignment])?;
            } else {
                ModFiles::find([change], bundled::mods()).context(source)?;
            }
        }
        Ok(())
    }

    pub fn camera(&self) -> Camera {
        Camera { view: self.view.unwrap_or(self.camera.view), ..self.camera }
    }

    /// In steps a second.
    pub fn pace(&self) -> f64 {
        self.pace.unwrap_or(Time::STEPS_PER_SECOND)
    }

    /// Applies the scenario's settings, as the layer below the mods'.
    pub fn configure(&self, simulation: &mut Simulation) -> Result<()> {
        self.assign(Layer::Scenario, &self.settings, simulation)
    }

    /// Applies the settings that change once the bodies are in place.
    pub fn configure_late(&self, simulation: &mut Simulation) -> Result<()> {
        if self.late_settings.is_empty() {
            return Ok(());
        }
        let settings = simulation.snapshot().all_settings();
        for name in self.late_settings.keys() {
            if let Ok(Some(reason)) =
                settings.get(name).map(|setting| setting.declaration.too_late(simulation.snapshot()))
            {
                bail!("{}: {reason}, so the two cannot differ in it", self.origin.of("beside:"));
            }
        }
        self.assign(Layer::Live, &self.late_settings, simulation)
    }

    fn assign(
        &self,
        layer: Layer,
        values: &serde_json::Map<String, Value>,
        simulation: &mut Simulation,
    ) -> Result<()> {
        let field = if layer == Layer::Live { "beside:" } else { "" };
        let assign = |(name, value): (&String, &Value)| {
            Assignment::set(name, value.clone(), &self.origin.within(field, &format!("\"{name}\"")))
        };
        simulation.apply(Configure { layer, assignments: values.iter().map(assign).collect() })?;
        Ok(())
    }

    /// Paints the scenario's strokes and places its bodies. Any tables of wells or parcels replace those bodies.
    pub fn populate(
        &self,
        simulation: &mut Simulation,
        wells: Option<ImportWells>,
        parcels: Option<ImportParcels>,
    ) -> Result<()> {
        for stroke in &self.strokes {
            simulation.apply(stroke.clone()).with_context(|| self.origin.of("strokes"))?;
        }
        let tables: Vec<AnyCommand> =
            wells.map(AnyCommand::from).into_iter().chain(parcels.map(AnyCommand::from)).collect();
        if tables.is_empty() && self.wells.is_empty() && self.galaxies.is_empty() && self.binary.is_none() {
            return Ok(());
        }
        simulation.apply(SkipToMatter::default())?;
        if !tables.is_empty() {
            return Ok(tables.into_iter().try_for_each(|table| simulation.apply(table).map(drop))?);
        }
        let mut wells = self.wells.clone();
        wells.iter().try_for_each(|well| well.well().map(drop)).with_context(|| self.origin.of("wells"))?;
        if let Some(binary) = &self.binary {
            wells.extend(binary.wells(simulation).with_context(|| self.origin.of("binary"))?);
        }
        simulation.apply(PlaceWells { wells })?;
        let mut galaxies = self.galaxies.iter().cloned();
        galaxies
            .try_for_each(|galaxy| simulation.apply(galaxy).map(drop))
            .with_context(|| self.origin.of("galaxies"))
    }
}

impl Binary {
    fn wells(&self, simulation: &Simulation) -> Result<[SpawnWell; 2]> {
        for (name, value) in [("mass_ratio", self.mass_ratio), ("orbits", self.orbits), ("mass", self.mass)] {
            ensure!(value > 0.0 && value.is_finite(), "{name} must be above 0, not {value}");
        }
        let m1 = self.mass / (1.0 + self.mass_ratio);
        let snapshot = simulation.snapshot();
        let m2 = self.mass - m1;
        ensure!(snapshot.has::<MergerCount>(), "a binary needs the mergers plugin");
        let orbit = SolveOrbit { m1, m2, orbits: self.orbits }.answer(snapshot);
        let orbit = orbit.with_context(|| {
            format!("at this G and c, no orbit that fits the field merges after {} turns", self.orbits)
        })?;

        // The middle of the field is on the outside of the ring, where the camera sees best.
        let middle = snapshot.read::<Life>().torus.size() / 2.0;
        let well = |mass: f64, arm: f64, [spin_x, spin_y, spin_z]: Spin| {
            let Vector { row, col } = middle - Vector::new(0.0, arm * orbit.separation);
            let velocity = Vector::new(arm * orbit.speed, 0.0);
            let well = SpawnWell {
                row,
                col,
                mass,
                v_row: velocity.row,
                v_col: velocity.col,
                spin_x,
                spin_y,
                spin_z,
            };
            well.well().map(|_| well)
        };
        Ok([well(m1, m2 / self.mass, self.spins[0])?, well(m2, -m1 / self.mass, self.spins[1])?])
    }
}
