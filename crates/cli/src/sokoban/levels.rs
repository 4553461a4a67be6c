//! The levels that a command works on.

use std::collections::VecDeque;
use std::fmt;
use std::io::BufRead;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use quadrille_board::{Description, Glyphs, ParseError, SokobanEntry, SokobanReader};
use quadrille_play::BUILTIN_SOKOBAN;
use quadrille_sokoban::Level;

use crate::diagnostic;
use crate::input::{Alphabet, Source};
use crate::selection::{Ranges, Shard};

/// The `[FILE]...`, `--builtin`, `--level` and `--shard` arguments.
#[derive(Debug, clap::Args)]
pub struct Selection {
    /// The files to read; `-` or none is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Take the puzzles that ship with quadrille
    #[arg(long, conflicts_with = "files")]
    builtin: bool,
    /// Take only these levels of each file, counted from 1
    #[arg(long, value_name = "1-10,15")]
    pub level: Option<Ranges>,
    /// Take only every Nth level, from the Ith, counting through all the files
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    alphabet: Alphabet,
}

impl Selection {
    /// Whether the user has named anything to read.
    pub fn is_given(&self) -> bool {
        self.builtin || !self.files.is_empty()
    }

    /// Whether reading may have to wait for another program.
    pub fn is_piped(&self) -> bool {
        let file = self.files.first().cloned();
        let builtin = self.builtin;
        !Source { file, builtin }.is_stored()
    }

    pub fn open(&self) -> Result<Levels> {
        let source = |file| Source {
            file,
            builtin: self.builtin,
        };
        let mut levels = Levels {
            reading: None,
            waiting: self.files.iter().cloned().map(Some).map(source).collect(),
            ranges: self.level.clone(),
            shard: self.shard,
            glyphs: self.alphabet.glyphs,
            files: self.files.len().max(1),
            failures: 0,
            read: 0,
            selected: 0,
            ahead: VecDeque::new(),
            first: None,
            name: format!("the {} files", self.files.len()),
        };
        if levels.files == 1 {
            let only = levels.waiting.pop_front().unwrap_or(source(None));
            let only = Reading::open(&only, levels.glyphs)?;
            levels.name.clone_from(&only.name);
            levels.reading = Some(only);
        }
        Ok(levels)
    }

    /// [`Self::open`] for a command that takes only one file.
    pub fn open_one(&self) -> Result<Levels> {
        ensure!(
            self.files.len() <= 1,
            "name only one FILE; `quadrille sokoban merge` joins several"
        );
        self.open()
    }
}

/// A stream of the selected levels. An `Err` is about the whole input, and comes last.
///
/// Of several files, one that cannot be read is reported at once, and the others are still read.
pub struct Levels {
    reading: Option<Reading>,
    waiting: VecDeque<Source>,
    ranges: Option<Ranges>,
    shard: Option<Shard>,
    glyphs: Glyphs,
    files: usize,
    failures: usize,
    /// How many levels have been read, in all the files.
    read: usize,
    /// How many of those were selected.
    selected: usize,
    /// The levels that [`Self::read_all`] has read and the stream has yet to give.
    ahead: VecDeque<Numbered>,
    first: Option<Arc<InputFile>>,
    name: String,
}

/// The file that is being read.
struct Reading {
    name: String,
    reader: SokobanReader<Box<dyn BufRead + Send>>,
    read: usize,
    /// Known once its first level has been read.
    file: Option<Arc<InputFile>>,
}

impl Reading {
    fn open(source: &Source, glyphs: Glyphs) -> Result<Self> {
        let input = source.open(BUILTIN_SOKOBAN, "Sokoban levels")?;
        Ok(Self {
            name: input.name,
            reader: SokobanReader::new(input.reader).with_glyphs(glyphs),
            read: 0,
            file: None,
        })
    }
}

impl Levels {
    /// What messages call the input.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the first file says of itself. It is complete once a level has been asked for.
    pub fn collection(&self) -> Description {
        let first = self.first.as_ref();
        first
            .map(|file| file.collection.clone())
            .unwrap_or_default()
    }

    /// Reads to the end and lists the levels. The stream then gives them as if nothing had happened.
    pub fn read_all(&mut self) -> Result<Vec<Numbered>> {
        let levels = self.collect::<Result<Vec<_>>>()?;
        self.ahead.extend(levels.iter().cloned());
        Ok(levels)
    }

    /// The one level that is selected. `purpose` completes "say which one" in a message.
    pub fn only(mut self, purpose: &str) -> Result<Numbered> {
        let only = self.next().context("no level is selected")??;
        ensure!(
            self.next().transpose()?.is_none(),
            "there are several levels in {}: say which one {purpose} with --level N",
            self.name
        );
        Ok(only)
    }

    /// The next selected level of the file that is being read, or else of the next one to be opened.
    fn next_in_file(&mut self) -> Result<Option<Numbered>> {
        if self.reading.is_none() {
            self.reading = self
                .waiting
                .pop_front()
                .as_ref()
                .map(|source| Reading::open(source, self.glyphs))
                .transpose()?;
        }
        let Some(reading) = &mut self.reading else {
            return Ok(None);
        };
        // Shards count the levels of earlier files, so those are then read to their ends.
        let is_counted = self.shard.is_some() && !self.waiting.is_empty();
        let last = self.ranges.as_ref().filter(|_| !is_counted);
        while last.is_none_or(|ranges| reading.read < ranges.last())
            && let Some(entry) = reading.reader.next()
        {
            let entry = entry.map_err(|error| diagnostic::unreadable(&reading.name, error))?;
            reading.read += 1;
            self.read += 1;
            let file = reading.file.get_or_insert_with(|| {
                Arc::new(InputFile {
                    name: reading.name.clone(),
                    collection: reading.reader.collection().clone(),
                    has_records: reading.reader.has_records(),
                    is_one_of_several: self.files > 1,
                })
            });
            self.first.get_or_insert_with(|| Arc::clone(file));
            let number = reading.read;
            if (self.ranges.as_ref()).is_none_or(|ranges| ranges.takes(number))
                && self.shard.is_none_or(|shard| shard.takes(self.read))
            {
                let file = Arc::clone(file);
                let is_last_of_file = reading.reader.size_hint().1 == Some(0)
                    || last.is_some_and(|ranges| number >= ranges.last());
                self.selected += 1;
                return Ok(Some(Numbered {
                    index: self.selected - 1,
                    is_last: is_last_of_file && self.waiting.is_empty(),
                    file,
                    number,
                    entry,
                }));
            }
        }
        let (name, count) = (&reading.name, reading.read);
        if let Some(missing) = (self.ranges.as_ref()).and_then(|ranges| ranges.first_missing(count))
        {
            bail!("{name} has no level {missing}: its last is level {count}");
        }
        Ok(None)
    }
}

impl Iterator for Levels {
    type Item = Result<Numbered>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(numbered) = self.ahead.pop_front() {
            return Some(Ok(numbered));
        }
        while self.reading.is_some() || !self.waiting.is_empty() {
            let next = self.next_in_file();
            self.reading.take_if(|_| !matches!(next, Ok(Some(_))));
            match next {
                Ok(None) => {}
                Err(error) if self.files > 1 => {
                    diagnostic::error(format_args!("{error:#}"));
                    self.failures += 1;
                }
                item => return item.transpose(),
            }
        }
        let failures = std::mem::take(&mut self.failures);
        (failures > 0).then(|| Err(anyhow!("{failures} of {} could not be used", self.name)))
    }
}

/// A file that levels come from.
#[derive(Debug)]
pub struct InputFile {
    /// What messages call it.
    pub name: String,
    pub collection: Description,
    /// Whether its levels are records, each of which is owed an answer.
    pub has_records: bool,
    /// Whether results need its name to be told apart.
    pub is_one_of_several: bool,
}

/// A level of a file, with its place in it.
#[derive(Clone, Debug)]
pub struct Numbered {
    pub file: Arc<InputFile>,
    /// From 1, counting damaged levels too.
    pub number: usize,
    /// Its place in the stream of levels that it came in, from 0.
    pub index: usize,
    pub entry: SokobanEntry,
    /// Whether it is known, without waiting for the input, that no level follows.
    pub is_last: bool,
}

impl Numbered {
    pub fn level(&self) -> Result<Level, ParseError> {
        Level::try_from(self.entry.board()?)
    }

    /// What messages call it: `levels.xsb, level 3`.
    pub fn place(&self) -> String {
        format!("{}, level {}", self.file.name, self.number)
    }
}

/// The heading of a result: `Level 3 "Corridor"`, after the name of its file if there are several.
impl fmt::Display for Numbered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.file.is_one_of_several {
            write!(f, "{}: ", quadrille_board::printable(&self.file.name))?;
        }
        write!(f, "Level {}", self.number)?;
        self.entry
            .title()
            .map_or(Ok(()), |title| write!(f, " \"{title}\""))
    }
}
