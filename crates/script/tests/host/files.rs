use crate::comets::Universe;
use nullwell_script::{ModFiles, Reading, Watcher};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use tempfile::TempDir;

fn setting(ratio: f64) -> String {
    format!("settings.wells.quasar_ratio = {ratio}\n")
}

fn write(folder: &TempDir, name: &str, text: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();
    path
}

fn ratio_of(reading: Reading) -> nullwell_core::Result<f64> {
    let mut universe = Universe::new();
    reading.apply(&mut universe.0)?;
    Ok(universe.setting("wells.quasar_ratio").as_f64().unwrap())
}

fn read(path: &Path) -> nullwell_core::Result<f64> {
    ratio_of(ModFiles::find([path], [])?.read().remove(0))
}

fn watch(path: &Path) -> Watcher {
    let mut watcher = Watcher::new(ModFiles::find([path], []).unwrap());
    assert_eq!(watcher.poll().len(), 1);
    watcher
}

fn poll_for(watcher: &mut Watcher, patience: Duration) -> Option<Reading> {
    let start = Instant::now();
    let polls = std::iter::repeat_with(|| std::thread::sleep(Duration::from_millis(2)));
    polls.take_while(|()| start.elapsed() < patience).find_map(|()| watcher.poll().pop())
}

fn next_ratio(watcher: &mut Watcher) -> nullwell_core::Result<f64> {
    ratio_of(poll_for(watcher, Duration::from_secs(20)).expect("a reload"))
}

#[test]
fn files_are_read_as_people_save_them() {
    let folder = TempDir::new().unwrap();
    let text = "\u{feff}-- café\r\nsettings.wells.quasar_ratio = 0.5\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16, b"-- caf\xe9\rsettings.wells.quasar_ratio = 0.5"] {
        assert_eq!(read(&write(&folder, "a.lua", bytes)), Ok(0.5));
    }
    assert!(read(&write(&folder, "a.lua", " ".repeat(2 << 20))).unwrap_err().0.contains("at most 1 MB"));
    assert!(read(&folder.path().join("b.lua")).unwrap_err().0.contains("b.lua is not"));
}

#[test]
fn a_folder_requires_its_own_files() {
    let folder = TempDir::new().unwrap();
    write(&folder, "m/init.lua", "settings.wells.quasar_ratio = require('lib.half').of");
    write(&folder, "m/lib/half.lua", "return { of = require('./one') / 2 }");
    write(&folder, "m/lib/one.lua", "return 1");
    assert_eq!(read(&folder.path().join("m")), Ok(0.5));
    write(&folder, "m/lib/one.lua", "\nreturn require('../init')");
    assert!(read(&folder.path().join("m")).unwrap_err().0.contains("one.lua:2: init.lua requires itself"));
}

#[test]
fn bundled_mods_are_found_by_name_and_read_in_load_order() {
    let bundle = [("b/init.lua", "after('a') require('more')"), ("b/more.lua", ""), ("a.lua", "")];
    let readings = ModFiles::find(["b", "a"], bundle).unwrap().read();
    assert_eq!(readings.iter().map(|reading| &reading.name).collect::<Vec<_>>(), ["a", "b"]);
    assert!(readings.into_iter().all(|reading| ratio_of(reading).is_ok()));
    assert!(ModFiles::find(["c"], bundle).unwrap_err().0.ends_with("(a, b)"));
    assert!(ModFiles::find(["a", "a"], bundle).is_err());
}

#[test]
fn three_saves_by_renaming_are_three_reloads() {
    let folder = TempDir::new().unwrap();
    let path = write(&folder, "a.lua", "broken");
    let mut watcher = watch(&path);
    assert_eq!(watcher.files().collect::<Vec<_>>(), [&path]);
    for ratio in [1.0, 2.0, 3.0] {
        fs::rename(write(&folder, "a.tmp", setting(ratio)), &path).unwrap();
        assert_eq!(next_ratio(&mut watcher), Ok(ratio));
    }
    write(&folder, "other.lua", "");
    assert_eq!(poll_for(&mut watcher, Duration::from_millis(100)), None);
}

#[test]
fn a_file_that_is_empty_in_the_middle_of_a_save_is_never_seen() {
    let folder = TempDir::new().unwrap();
    let mut watcher = watch(&write(&folder, "a.lua", setting(1.0)));
    write(&folder, "a.lua", "");
    assert_eq!(poll_for(&mut watcher, Duration::from_millis(500)), None);
    write(&folder, "a.lua", setting(2.0));
    assert_eq!(next_ratio(&mut watcher), Ok(2.0));
    write(&folder, "a.lua", "");
    assert_eq!(next_ratio(&mut watcher), Ok(0.1), "a file that stays empty is meant to be");
}

#[test]
fn required_files_are_watched_even_before_they_exist() {
    let folder = TempDir::new().unwrap();
    let mut watcher = watch(&write(&folder, "a.lua", "require('lib/b')"));
    for ratio in [1.0, 2.0] {
        write(&folder, "lib/b.lua", setting(ratio));
        assert_eq!(next_ratio(&mut watcher), Ok(ratio));
    }
    fs::remove_file(folder.path().join("lib/b.lua")).unwrap();
    assert!(next_ratio(&mut watcher).unwrap_err().0.contains("b.lua was not found"));
}

#[cfg(unix)]
#[test]
fn a_links_target_is_watched() {
    let folder = TempDir::new().unwrap();
    let link = folder.path().join("a.lua");
    let target = write(&folder, "far/real.lua", setting(1.0));
    std::os::unix::fs::symlink(&target, &link).unwrap();
    let mut watcher = watch(&link);
    for ratio in [2.0, 3.0] {
        fs::rename(write(&folder, "far/real.tmp", setting(ratio)), &target).unwrap();
        assert_eq!(next_ratio(&mut watcher), Ok(ratio));
    }
    assert!(read(&write(&folder, "far/b.lua", "require('c')")).is_err());
    std::os::unix::fs::symlink(write(&folder, "outside.lua", ""), folder.path().join("far/c.lua")).unwrap();
    assert!(read(&folder.path().join("far/b.lua")).unwrap_err().0.contains("outside the mod's folder"));
}

#[test]
fn a_save_is_noticed_though_it_keeps_the_size_and_the_time() {
    let folder = TempDir::new().unwrap();
    let path = write(&folder, "a.lua", "settings.wells.quasar_ratio = 1");
    let mut watcher = watch(&path);
    let time = path.metadata().unwrap().modified().unwrap();
    write(&folder, "a.lua", "settings.wells.quasar_ratio = 2");
    std::fs::File::options().write(true).open(&path).unwrap().set_modified(time).unwrap();
    assert_eq!(next_ratio(&mut watcher), Ok(2.0));
}
