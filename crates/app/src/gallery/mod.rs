//! The gallery's exhibits: the bundled scenarios and mods, the user's mods, and local scenarios and saves.

mod previews;

use crate::scenario::Scenario;
use crate::{App, bundled};
use nullwell_scene::Picture;
use nullwell_script::Listing;
use nullwell_session::{Autosaves, EXTENSION, Opening};
use nullwell_ui::{Gallery, GalleryItem};
use previews::Previews;
use std::path::{Path, PathBuf};

const QUESTIONS: &str = "Questions";
const GAMES: &str = "Games";
const MODS: &str = "Mods, each in a new life";
const OWN: &str = "Yours: the mods folder, this folder and the autosaves";

/// The exhibits that come first, in this order.
const FIRST: [&str; 8] = ["halo", "spins", "flyby", "default", "antennae", "binary", "voyager", "golf"];
const BUNDLED_GAMES: [&str; 2] = ["voyager", "golf"];
/// How many files of the current folder are shown, newest first.
const MAX_FILES: usize = 48;

pub(crate) struct Collection(Previews);

impl Collection {
    pub fn new(app: App) -> Self {
        Self(Previews::new(app))
    }
}

impl Gallery for Collection {
    fn list(&mut self) -> Vec<GalleryItem> {
        self.0.forget();
        let scenarios = bundled::scenarios().map(|(name, _)| scenario(QUESTIONS, name.into()));
        // The bundled `tuning` mod does nothing until its file is edited.
        let mods = bundled::mods()
            .list()
            .into_iter()
            .filter(|found| found.path.is_some() || found.manifest.name != "tuning");
        let mut exhibits: Vec<_> =
            scenarios.chain(mods.map(modded)).chain(files()).chain(autosaves()).collect();
        exhibits.sort_by_key(|exhibit| {
            let section =
                [QUESTIONS, GAMES, MODS, OWN].iter().position(|section| *section == exhibit.section);
            (
                section,
                FIRST
                    .iter()
                    .position(|name| subject(&exhibit.opening) == Path::new(name))
                    .unwrap_or(FIRST.len()),
            )
        });
        exhibits
    }

    fn picture(&mut self, opening: &Opening) -> Option<Result<Picture, String>> {
        let Some(png) = subject(opening).to_str().and_then(bundled::picture) else {
            return self.0.get(opening);
        };
        let image =
            image::load_from_memory(png).map(|image| image.into_rgb8()).map_err(|error| error.to_string());
        Some(image.map(|image| Picture {
            width: image.width(),
            height: image.height(),
            rgb: image.into_raw(),
        }))
    }
}

/// The mod that an exhibit is about, or else its scenario or save.
fn subject(opening: &Opening) -> &Path {
    opening.mods.first().unwrap_or(&opening.start)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

/// The exhibit for a scenario. If the file cannot be read, the error is shown in place of its picture.
fn scenario(section: &'static str, start: PathBuf) -> GalleryItem {
    let Scenario { title, hint, .. } = Scenario::find(&start).unwrap_or_default();
    let title = if title.is_empty() { name_of(&start) } else { title };
    let hint = if hint.is_empty() { "A scenario. Open it, and ask what if under Tune.".into() } else { hint };
    GalleryItem { section, title, hint, opening: Opening { start, mods: Vec::new() } }
}

fn modded(Listing { manifest, path }: Listing) -> GalleryItem {
    let section = match path {
        Some(_) => OWN,
        None if BUNDLED_GAMES.contains(&manifest.name.as_str()) => GAMES,
        None => MODS,
    };
    let opening =
        Opening { start: "default".into(), mods: vec![path.unwrap_or_else(|| manifest.name.clone().into())] };
    GalleryItem { section, title: manifest.name, hint: manifest.description, opening }
}

fn save(title: String, start: PathBuf) -> GalleryItem {
    let hint = "A save. Go on, or drag the timeline back and change something.".into();
    GalleryItem { section: OWN, title, hint, opening: Opening { start, mods: Vec::new() } }
}

fn files() -> impl Iterator<Item = GalleryItem> {
    let has = |path: &Path, wanted: &str| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
    };
    let mut paths: Vec<_> =
        std::fs::read_dir(".").into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| (has(path, "ron") || has(path, EXTENSION)) && path.is_file());
    paths.sort_by_cached_key(|path| std::cmp::Reverse(path.metadata().and_then(|file| file.modified()).ok()));
    let exhibit =
        move |path: PathBuf| if has(&path, "ron") { scenario(OWN, path) } else { save(name_of(&path), path) };
    paths.into_iter().take(MAX_FILES).map(exhibit)
}

fn autosaves() -> impl Iterator<Item = GalleryItem> {
    let saves = bundled::user_folder("autosaves").map(|folder| Autosaves { folder, every: None }.resumable());
    saves.into_iter().flatten().map(|found| save(format!("Resume {}", found.label), found.path))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::start::Start;
    use crate::tuning::Modding;
    use nullwell_session::{Notification, Options, Request, Session};

    #[test]
    fn every_bundled_exhibit_has_a_picture_and_a_hint_and_every_offer_forks() {
        let app = crate::app();
        let mut gallery = Collection::new(crate::app());
        for GalleryItem { section, title, hint, opening } in
            gallery.list().into_iter().filter(|found| found.section != OWN)
        {
            assert!(matches!(gallery.picture(&opening), Some(Ok(_))) && !hint.is_empty(), "{title}");
            if section == QUESTIONS {
                let start = Start::from(&opening);
                let launch = start.for_playing(&app, start.launch(&app, Modding::Strict).unwrap()).unwrap();
                let mut session =
                    Session::launched(launch, Options { shelf: bundled::mods(), ..Options::default() });
                for (words, change) in session.status().question.unwrap().offers {
                    session.ask(Request::WhatIf(change.into()));
                    let [own, other] = session.titles().unwrap();
                    let messages = session.take_messages();
                    assert!(
                        own != other && messages.iter().all(|said| matches!(said, Notification::News(_))),
                        "{words}: {messages:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn a_users_scenario_is_drawn_and_a_broken_one_says_why() {
        let folder = tempfile::tempdir().unwrap();
        let mut gallery = Collection::new(crate::app());
        let mut draw = |text: &str| {
            let opening = Opening { start: folder.path().join("a.ron"), mods: Vec::new() };
            std::fs::write(&opening.start, text).unwrap();
            let mut waits =
                std::iter::repeat_with(|| std::thread::sleep(std::time::Duration::from_millis(5)));
            waits.find_map(|()| gallery.picture(&opening)).unwrap()
        };
        assert!(
            draw("(level: 3, wells: [(row: 16, col: 32, mass: 500)])")
                .unwrap()
                .rgb
                .iter()
                .any(|light| *light > 128)
        );
        assert!(draw("(\nlevl: 3)").unwrap_err().contains("a.ron:2"));
    }
}
