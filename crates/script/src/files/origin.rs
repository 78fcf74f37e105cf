use super::{Reading, pack};
use crate::limits;
use crate::manifest::Manifest;
use encoding_rs_io::DecodeReaderBytesBuilder;
use nullwell_core::{Error, Result};
use nullwell_sandbox::{ModSource, Outline, required_file};
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) const FOLDER_MAIN: &str = "init.lua";
const TESTS: &str = "test.lua";
/// The documents that go into a pack with the code, if the mod's folder has them.
const DOCUMENTS: [&str; 2] = ["README.md", "LICENSE"];

/// The text of each bundled file, by path.
pub(super) type Bundle = BTreeMap<String, String>;

/// Where one mod is.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    pub name: String,
    folder: PathBuf,
    main: String,
    storage: Storage,
}

/// Where a mod's folder is stored.
#[derive(Clone, Debug)]
enum Storage {
    Disk,
    Bundle(Arc<Bundle>),
    /// The folder is itself a zip file.
    Pack,
}

/// A reading, with the details that the watcher needs.
pub(super) struct ReadAttempt {
    pub reading: Reading,
    /// The files on disk that were read or looked for.
    pub paths: Vec<PathBuf>,
    /// Whether a file was missing or empty, as happens in the middle of some editors' saves.
    pub is_incomplete: bool,
}

fn text_of(part: Option<&std::ffi::OsStr>) -> String {
    part.unwrap_or_default().to_string_lossy().into_owned()
}

impl Origin {
    /// The mod at this file or folder, if any.
    pub fn on_disk(path: &Path) -> Option<Self> {
        let folder = path.parent().unwrap_or(Path::new(""));
        if path.join(FOLDER_MAIN).is_file() {
            Some(Self::in_folder(path, Storage::Disk))
        } else if !path.is_file() || path.extension().is_none() {
            None
        } else if pack::is_pack(path) {
            Some(Self::in_folder(path, Storage::Pack))
        } else if path.ends_with(FOLDER_MAIN) {
            Some(Self::in_folder(folder, Storage::Disk))
        } else {
            let (name, main) = (text_of(path.file_stem()), text_of(path.file_name()));
            Some(Self { name, folder: folder.into(), main, storage: Storage::Disk })
        }
    }

    /// Whether an entry in a folder of mods should be treated as a mod.
    pub fn looks_like_mod(path: &Path) -> bool {
        let name = text_of(path.file_name());
        let is_script = name.ends_with(".lua") && !name.ends_with(&format!(".{TESTS}"));
        !name.starts_with('.') && (is_script || pack::is_pack(path) || path.is_dir())
    }

    /// The bundled mod whose main file this is, if any.
    pub fn bundled(path: &str, bundle: &Arc<Bundle>) -> Option<Self> {
        let storage = Storage::Bundle(bundle.clone());
        match path.split_once('/') {
            Some((folder, FOLDER_MAIN)) => Some(Self::in_folder(folder.as_ref(), storage)),
            None if Self::looks_like_mod(path.as_ref()) => Some(Self {
                name: text_of(Path::new(path).file_stem()),
                folder: "".into(),
                main: path.into(),
                storage,
            }),
            _ => None,
        }
    }

    /// The mod in a folder. It is named by its manifest, or else by the folder.
    fn in_folder(folder: &Path, storage: Storage) -> Self {
        let named = if folder.file_name().is_some() {
            folder.into()
        } else {
            folder.join(".").canonicalize().unwrap_or_default()
        };
        let name =
            text_of(if matches!(storage, Storage::Pack) { named.file_stem() } else { named.file_name() });
        let origin = Self { name, folder: folder.into(), main: FOLDER_MAIN.into(), storage };
        Self { name: origin.manifest().map_or(origin.name.clone(), |manifest| manifest.name), ..origin }
    }

    fn source(&self, main: &str, files: BTreeMap<String, String>) -> ModSource {
        let folder = self.folder.join("").to_string_lossy().into_owned();
        ModSource { name: self.name.clone(), folder, main: main.to_owned(), files }
    }

    /// A file's name and text, or `None` if it does not exist.
    fn optional(&self, file: &str) -> Result<Option<(String, String)>> {
        match self.read_file(file, &mut Vec::new()) {
            Err(error) if is_missing(&error) => Ok(None),
            text => Ok(Some((file.to_owned(), text.map_err(|error| self.fault(file, &error))?))),
        }
    }

    fn fault(&self, file: &str, error: &io::Error) -> Error {
        Error::new(error).at(self.folder.join(file).display())
    }

    /// A single-file mod shares its folder with others, so it has no manifest or documents.
    fn has_own_folder(&self) -> bool {
        self.main == FOLDER_MAIN
    }

    /// The mod's manifest. This reads as few files as it can, and parses no Lua.
    pub fn manifest(&self) -> Result<Manifest> {
        let own = if self.has_own_folder() { self.optional(Manifest::FILE)? } else { None };
        let file = own.map_or_else(|| self.optional(&self.main), |own| Ok(Some(own)))?;
        Manifest::of(&self.source(&self.main, file.into_iter().collect()))
    }

    fn tests_file(&self) -> String {
        if self.has_own_folder() { TESTS.into() } else { format!("{}.{TESTS}", self.name) }
    }

    pub fn tests(&self) -> Result<ModSource> {
        let file = self.tests_file();
        let missing =
            || Error(format!("the mod has no tests; write them in {}", self.folder.join(&file).display()));
        Ok(self.source(&file, [self.optional(&file)?.ok_or_else(missing)?].into()))
    }

    pub fn files_to_pack(&self) -> Result<BTreeMap<String, String>> {
        let source = self.read().reading.source?;
        let manifest = Manifest::of(&source)?;
        let mut files = source.files;
        if !Manifest::is_name(&manifest.name) {
            return Err(Error(format!(
                "a pack's name has letters, digits, _ and - only; rename `{}`",
                manifest.name
            )));
        }
        files.entry(Manifest::FILE.into()).or_insert(toml::to_string(&manifest).map_err(Error::new)?);
        let main = files.remove(&self.main).expect("it was read first");
        if files.insert(FOLDER_MAIN.into(), main).is_some() {
            return Err(Error(format!(
                "a pack starts from {FOLDER_MAIN}, so the mod cannot require a file of that name"
            )));
        }
        if let Some((_, tests)) = self.optional(&self.tests_file())? {
            files.entry(TESTS.into()).or_insert(tests);
        }
        for document in DOCUMENTS.iter().filter(|_| self.has_own_folder()) {
            files.extend(self.optional(document)?);
        }
        Ok(files)
    }

    /// Reads the main file, the manifest, and every file that a `require` names.
    pub fn read(&self) -> ReadAttempt {
        let mut paths = Vec::new();
        let mut is_incomplete = false;
        let mut files = BTreeMap::new();
        let mut bytes = 0;
        let mut wanted = vec![self.main.clone()];
        wanted.extend(self.has_own_folder().then(|| Manifest::FILE.to_owned()));
        let mut read_all = || {
            for index in 0..=limits::FILES {
                let Some(file) = wanted.get(index).cloned() else { return Ok(()) };
                let text = self.read_file(&file, &mut paths);
                let is_code = file != Manifest::FILE;
                is_incomplete |=
                    text.as_ref().map_or_else(|error| is_code && is_missing(error), String::is_empty);
                // A missing manifest is not listed as watched.
                paths.pop_if(|path| !is_code && text.is_err() && path.ends_with(&file));
                let text = match text {
                    // The `require` that needs the file will report it, with its line.
                    Err(error) if index > 0 && is_missing(&error) => continue,
                    text => text.map_err(|error| self.fault(&file, &error))?,
                };
                bytes += text.len();
                if bytes > limits::MOD_SIZE {
                    return Err(Error(format!(
                        "the mod `{}` has more than {} MB of text",
                        self.name,
                        limits::MOD_SIZE >> 20
                    )));
                }
                for name in &is_code.then(|| Outline::of(&text).ok()).flatten().unwrap_or_default().requires {
                    let required =
                        required_file(&file, name).ok().filter(|required| !wanted.contains(required));
                    wanted.extend(required);
                }
                files.insert(file, text);
            }
            Err(Error(format!("the mod `{}` has more than {} files", self.name, limits::FILES)))
        };
        let source = read_all().map(|()| self.source(&self.main, files));
        paths.dedup();
        ReadAttempt { reading: Reading { name: self.name.clone(), source }, paths, is_incomplete }
    }

    fn read_file(&self, file: &str, paths: &mut Vec<PathBuf>) -> io::Result<String> {
        let path = self.folder.join(file);
        match &self.storage {
            Storage::Bundle(bundle) => {
                let text = bundle.iter().find(|(bundled, _)| Path::new(bundled) == path);
                return text.map(|(_, text)| text.clone()).ok_or(io::ErrorKind::NotFound.into());
            }
            Storage::Pack => {
                paths.push(self.folder.clone());
                return decode(&pack::read(&self.folder, &self.main, file)?);
            }
            Storage::Disk => {}
        }
        if file == self.main {
            paths.push(path.clone());
            return read_text(&path);
        }
        // If the main file is a symbolic link, the mod's other files are beside the link's target.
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

fn too_large() -> io::Error {
    io::Error::other(format!("it must be a file of at most {} MB", limits::FILE_SIZE >> 20))
}

fn read_text(path: &Path) -> io::Result<String> {
    let metadata = path.metadata()?;
    if !metadata.is_file() || metadata.len() > limits::FILE_SIZE as u64 {
        return Err(too_large());
    }
    decode(&std::fs::read(path)?)
}

/// UTF-8, or UTF-16 after a byte-order mark, with any line ends.
fn decode(raw: &[u8]) -> io::Result<String> {
    if raw.len() > limits::FILE_SIZE {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    DecodeReaderBytesBuilder::new().strip_bom(true).build(raw).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
}
