//! Where puzzles come from: a file, standard input, or the binary itself.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, bail};
use quadrille_board::{Encoding, Glyphs};

const BUFFER_BYTES: usize = 1 << 16;

/// How much of a file is searched for text that shows its encoding. Without a bound, a file that is
/// far past a reader's limits would be read to its end before it is refused.
const DETECTION_BYTES: u64 = 1 << 28;

/// What `--encoding` says. It holds for every input of the process.
static ENCODING: OnceLock<Encoding> = OnceLock::new();

/// The encoding that the user has named, if any.
pub fn named_encoding() -> Option<Encoding> {
    ENCODING.get().copied()
}

/// The `--encoding` argument.
#[derive(Debug, clap::Args)]
pub struct Decoding {
    /// The encoding of the input, such as cp1251 or utf-16le [default: told from the content]
    #[arg(long, global = true, value_name = "LABEL", display_order = 900)]
    encoding: Option<Encoding>,
}

impl Decoding {
    /// Makes the choice hold for each input that is opened from now on.
    pub fn apply(&self) {
        if let Some(encoding) = self.encoding {
            ENCODING.get_or_init(|| encoding);
        }
    }
}

/// The `--glyphs` argument.
#[derive(Debug, clap::Args)]
pub struct Alphabet {
    /// The alphabet of the boards: xsb, ragen, reasoning-gym, or changes to xsb like wall=X,box=*
    #[arg(long, value_name = "GLYPHS", default_value = "xsb")]
    pub glyphs: Glyphs,
}

/// The `[FILE]` and `--builtin` arguments.
#[derive(Debug, clap::Args)]
pub struct Source {
    /// The file to read; `-` or none is standard input
    pub file: Option<PathBuf>,
    /// Take the puzzles that ship with quadrille
    #[arg(long, conflicts_with = "file")]
    pub builtin: bool,
}

impl Source {
    /// Whether all of the source is there already, so that reading never waits for another program.
    pub fn is_stored(&self) -> bool {
        self.builtin || is_stored(self.file.as_deref())
    }

    /// Opens the source. `expected` names what it should hold, as in "Sokoban levels".
    pub fn open(&self, builtin: &'static str, expected: &str) -> Result<Input> {
        match &self.file {
            _ if self.builtin => Ok(Input {
                name: "<built-in>".to_owned(),
                reader: Box::new(builtin.as_bytes()),
            }),
            Some(path) => Input::open(path),
            None if io::stdin().is_terminal() => {
                bail!("expected {expected}: name a FILE, pipe one in, or pass --builtin")
            }
            None => Ok(Input::stdin()),
        }
    }
}

/// Whether `file`, or else standard input, is a file on disk and not a pipe or a terminal.
pub fn is_stored(file: Option<&Path>) -> bool {
    let file = file.filter(|&file| file != "-");
    file.unwrap_or(Path::new("/dev/stdin")).is_file()
}

/// An open stream of bytes, with the name that messages call it by.
pub struct Input {
    pub name: String,
    pub reader: Box<dyn BufRead + Send>,
}

impl Input {
    /// Opens the file at `path`, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        if path == "-" {
            return Ok(Self::stdin());
        }
        let name = path.display().to_string();
        if path.is_dir() {
            bail!("{name} is a folder: name a file in it");
        }
        let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
        // A pipe cannot be read twice, so it is left to the reader to judge.
        if path.is_file() && named_encoding().is_none() {
            return Ok(Self::new(name, JudgedFile { file, rest: None }));
        }
        Ok(Self::new(name, file))
    }

    pub fn stdin() -> Self {
        Self::new("<stdin>".to_owned(), io::stdin())
    }

    fn new(name: String, bytes: impl Read + Send + 'static) -> Self {
        let reader: Box<dyn BufRead + Send> = match named_encoding() {
            Some(encoding) => Box::new(encoding.decode(bytes)),
            None => Box::new(BufReader::with_capacity(BUFFER_BYTES, bytes)),
        };
        Self { name, reader }
    }
}

/// A file in UTF-8. Its encoding is judged from the whole of it, but only when a block turns up
/// that is not ASCII, so that most files are read just once.
struct JudgedFile {
    file: File,
    /// The text from that block on.
    rest: Option<Box<dyn Read + Send>>,
}

impl Read for JudgedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(rest) = &mut self.rest {
            return rest.read(buffer);
        }
        let len = self.file.read(buffer)?;
        if buffer[..len].is_ascii() {
            return Ok(len);
        }
        let start = self.file.stream_position()? - len as u64;
        self.file.rewind()?;
        let encoding = detect(&self.file)?;
        self.file.seek(SeekFrom::Start(start))?;
        let file = self.file.try_clone()?;
        // The reader recognises UTF-8, and need not have it decoded.
        let rest = self.rest.insert(if encoding == Encoding::UTF_8 {
            Box::new(file)
        } else {
            Box::new(encoding.decode(file))
        });
        rest.read(buffer)
    }
}

fn detect(file: &File) -> io::Result<Encoding> {
    let start = file.take(DETECTION_BYTES);
    Encoding::detect(BufReader::with_capacity(BUFFER_BYTES, start))
}
