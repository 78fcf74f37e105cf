use super::Reading;
use crate::limits;
use encoding_rs_io::DecodeReaderBytesBuilder;
use nullwell_core::{Error, Result};
use nullwell_sandbox::{ModSource, Outline, required_file};
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const FOLDER_MAIN: &str = "init.lua";

/// The text of each bundled file, by path.
pub(super) type Bundle = BTreeMap<String, String>;

/// Where one mod is.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    pub name: String,
    folder: PathBuf,
    main: String,
    /// What holds the folder, if the disk does not.
    bundle: Option<Arc<Bundle>>,
}

/// A reading, and what the watcher needs to know of it.
pub(super) struct Visit {
    pub reading: Reading,
    /// The files on disk that were read or looked for.
    pub paths: Vec<PathBuf>,
    /// Whether one was missing or empty, as it is in the middle of some editors' saves.
    pub is_hollow: bool,
}

fn text_of(part: Option<&std::ffi::OsStr>) -> String {
    part.unwrap_or_default().to_string_lossy().into_owned()
}

impl Origin {
    pub fn find(argument: &Path, bundle: &Arc<Bundle>) -> Result<Self> {
        let word = argument.to_string_lossy().into_owned();
        let bundled = |folder: &str, main: &str| {
            Ok(Self {
                name: word.clone(),
                folder: folder.into(),
                main: main.into(),
                bundle: Some(bundle.clone()),
            })
        };
        if argument.join(FOLDER_MAIN).is_file() {
            Ok(Self::in_folder(argument))
        } else if argument.is_file() && argument.extension().is_some() {
            let folder = argument.parent().unwrap_or(Path::new(""));
            if argument.ends_with(FOLDER_MAIN) {
                return Ok(Self::in_folder(folder));
            }
            let (name, main) = (text_of(argument.file_stem()), text_of(argument.file_name()));
            Ok(Self { name, folder: folder.into(), main, bundle: None })
        } else if bundle.contains_key(&format!("{word}.lua")) {
            bundled("", &format!("{word}.lua"))
        } else if bundle.contains_key(&format!("{word}/{FOLDER_MAIN}")) {
            bundled(&word, FOLDER_MAIN)
        } else {
            let names =
                bundle.keys().filter_map(|path| path.strip_suffix("/init.lua").or(path.strip_suffix(".lua")));
            let names: Vec<&str> = names.filter(|name| !name.contains(['/', '.'])).collect();
            Err(Error(format!(
                "{word} is not a .lua file, a folder with {FOLDER_MAIN}, or a bundled mod ({})",
                names.join(", ")
            )))
        }
    }

    fn in_folder(folder: &Path) -> Self {
        let named = if folder.file_name().is_some() {
            folder.into()
        } else {
            folder.join(".").canonicalize().unwrap_or_default()
        };
        Self {
            name: text_of(named.file_name()),
            folder: folder.into(),
            main: FOLDER_MAIN.into(),
            bundle: None,
        }
    }

    /// Reads the main file, and every file that a `require` names.
    pub fn read(&self) -> Visit {
        let (mut paths, mut is_hollow) = (Vec::new(), false);
        let (mut files, mut bytes) = (BTreeMap::new(), 0);
        let mut wanted = vec![self.main.clone()];
        let mut read_all = || {
            for index in 0..=limits::FILES {
                let Some(file) = wanted.get(index).cloned() else { return Ok(()) };
                let text = self.read_file(&file, &mut paths);
                is_hollow |= text.as_ref().map_or_else(is_missing, String::is_empty);
                let text = match text {
                    // The `require` that misses it will say so, with its line.
                    Err(error) if index > 0 && is_missing(&error) => continue,
                    text => text.map_err(|error| Error::new(error).at(self.folder.join(&file).display()))?,
                };
                bytes += text.len();
                if bytes > limits::MOD_SIZE {
                    return Err(Error(format!(
                        "the mod `{}` has more than {} MB of text",
                        self.name,
                        limits::MOD_SIZE >> 20
                    )));
                }
                for name in &Outline::of(&text).unwrap_or_default().requires {
                    let required =
                        required_file(&file, name).ok().filter(|required| !wanted.contains(required));
                    wanted.extend(required);
                }
                files.insert(file, text);
            }
            Err(Error(format!("the mod `{}` has more than {} files", self.name, limits::FILES)))
        };
        let source = read_all().map(|()| {
            let folder = self.folder.join("").to_string_lossy().into_owned();
            ModSource { name: self.name.clone(), folder, main: self.main.clone(), files }
        });
        Visit { reading: Reading { name: self.name.clone(), source }, paths, is_hollow }
    }

    fn read_file(&self, file: &str, paths: &mut Vec<PathBuf>) -> io::Result<String> {
        let path = self.folder.join(file);
        if let Some(bundle) = &self.bundle {
            let text = bundle.iter().find(|(bundled, _)| Path::new(bundled) == path);
            return text.map(|(_, text)| text.clone()).ok_or(io::ErrorKind::NotFound.into());
        }
        if file == self.main {
            paths.push(path.clone());
            return read_text(&path);
        }
        // If the mod is a link, its files stand beside the link's target.
        let main = self.folder.join(&self.main);
        let home = main.canonicalize()?.with_file_name("");
        let path = if main.is_symlink() { home.join(file) } else { path };
        paths.push(path.clone());
        if !path.canonicalize()?.starts_with(&home) {
            return Err(io::Error::other("it links to a file outside the mod's folder"));
        }
        read_text(&path)
    }
}

fn is_missing(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::NotFound
}

/// UTF-8, or UTF-16 after a byte-order mark, with any line ends.
fn read_text(path: &Path) -> io::Result<String> {
    let metadata = path.metadata()?;
    if !metadata.is_file() || metadata.len() > limits::FILE_SIZE as u64 {
        return Err(io::Error::other(format!("it must be a file of at most {} MB", limits::FILE_SIZE >> 20)));
    }
    let mut bytes = Vec::new();
    DecodeReaderBytesBuilder::new()
        .strip_bom(true)
        .build(std::fs::File::open(path)?)
        .read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
}
