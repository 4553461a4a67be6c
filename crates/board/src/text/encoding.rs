//! Character encodings. `encoding_rs` decodes them, and `chardetng` tells them apart.

use std::fmt;
use std::io::{self, BufRead, BufReader, Read};
use std::str::FromStr;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// How many bytes of text an encoding is judged by, and how many are searched for them at a time.
const SAMPLE: usize = 1 << 16;
const PIECE: u64 = 1 << 13;

/// How the bytes of a file stand for characters: any encoding that a web browser knows.
///
/// A reader judges the encoding by itself, from the first block of its input that is not ASCII.
/// To judge from a whole file, or to name the encoding, give the reader what [`Self::decode`] returns.
///
/// ```
/// use quadrille_board::{Encoding, SokobanReader};
///
/// let encoding: Encoding = "cp1251".parse()?;
/// let file = encoding.encode("Дом\n\n#@$.#\n").unwrap();
/// let level = SokobanReader::new(encoding.decode(&file[..])).next().unwrap()?;
/// assert_eq!(level.title(), Some("Дом"));
/// assert_eq!(Encoding::detect("Дом".as_bytes())?, Encoding::UTF_8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl Encoding {
    /// The encoding of all that Quadrille writes.
    pub const UTF_8: Self = Self(UTF_8);

    /// The encoding of `input`, by its byte order mark, its XML declaration or its text. ASCII
    /// counts as UTF-8.
    ///
    /// # Errors
    ///
    /// If `input` cannot be read.
    pub fn detect(mut input: impl BufRead) -> io::Result<Self> {
        // The detector is a hundred times slower than a reader, so it is not shown the boards: the
        // sample is the first line and those that are not ASCII.
        let (mut sample, mut piece) = (Vec::new(), Vec::new());
        while sample.len() < SAMPLE && (&mut input).take(PIECE).read_to_end(&mut piece)? > 0 {
            (&mut input).take(PIECE).read_until(b'\n', &mut piece)?;
            let most_lines = if piece.is_ascii() { 1 } else { usize::MAX };
            for line in lines(&piece).take(most_lines) {
                if sample.is_empty() || !line.is_ascii() {
                    sample.extend(line);
                }
            }
            piece.clear();
        }
        let marked = encoding_rs::Encoding::for_bom(&sample).map(|(encoding, _)| encoding);
        // The sample may end inside a character. Text in another encoding is all but never valid
        // UTF-8, whereas editors do save UTF-8 under an old XML declaration.
        let is_utf8 = !str::from_utf8(&sample).is_err_and(|error| error.error_len().is_some());
        let encoding = marked.or(is_utf8.then_some(UTF_8));
        #[cfg(feature = "xml")]
        let encoding = encoding.or_else(|| declared(&sample));
        #[cfg(feature = "encodings")]
        let encoding = encoding.or_else(|| Some(guessed(&sample)));
        Ok(Self(encoding.unwrap_or(WINDOWS_1252)))
    }

    /// `input` as UTF-8 with a byte order mark, which keeps a reader from judging it again.
    pub fn decode<R: Read>(self, input: R) -> impl BufRead + use<R> {
        let mut decoder = DecodeReaderBytesBuilder::new();
        let text = decoder.encoding(Some(self.0)).strip_bom(true).build(input);
        BufReader::new("\u{feff}".as_bytes().chain(text))
    }

    /// `text` in this encoding, with no byte order mark. `None` if it lacks one of the characters.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        // Browsers never write UTF-16, so `encoding_rs` has no encoder for it.
        if self.0 == UTF_16LE {
            Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect())
        } else if self.0 == UTF_16BE {
            Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect())
        } else {
            let (bytes, _, is_lossy) = self.0.encode(text);
            (!is_lossy).then(|| bytes.into_owned())
        }
    }
}

/// Reads a label of the web's Encoding Standard, such as `gbk`, or Python's name for the same.
impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(label: &str) -> Result<Self, UnknownEncoding> {
        let label = label.to_ascii_lowercase().replace('_', "-");
        let standard = match &*label {
            "latin-1" => "latin1",
            "utf-8-sig" => "utf-8",
            "utf16" | "utf-16-le" => "utf-16le",
            "utf-16-be" => "utf-16be",
            "cp874" => "windows-874",
            "cp932" => "shift_jis",
            "cp936" => "gbk",
            "cp949" => "euc-kr",
            "cp950" => "big5",
            "mac-roman" => "macintosh",
            other => other,
        };
        let encoding = encoding_rs::Encoding::for_label_no_replacement(standard.as_bytes());
        encoding.map(Self).ok_or(UnknownEncoding)
    }
}

/// The standard name, such as `windows-1251`.
impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}

/// The error for a label that names no [`Encoding`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown encoding; try a label such as utf-8, utf-16le, latin1, cp1251, gbk or shift_jis")]
#[non_exhaustive]
pub struct UnknownEncoding;

/// The encoding in an XML declaration, unless it is Unicode, which `sample` is not.
#[cfg(feature = "xml")]
fn declared(sample: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let mut xml = quick_xml::Reader::from_reader(sample);
    let quick_xml::events::Event::Decl(declaration) = xml.read_event().ok()? else {
        return None;
    };
    let Encoding(encoding) = declaration.encoding()?.ok()?.parse().ok()?;
    (encoding.output_encoding() != UTF_8).then_some(encoding)
}

#[cfg(feature = "encodings")]
fn guessed(sample: &[u8]) -> &'static encoding_rs::Encoding {
    let mut detector = chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
    // The no-break spaces of a board that was pasted from a web page are in no language.
    let has_words = |line: &&[u8]| line.iter().any(|&byte| !byte.is_ascii() && byte != 0xa0);
    for line in lines(sample).filter(has_words) {
        detector.feed(line, false);
    }
    detector.guess(None, chardetng::Utf8Detection::Deny)
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|byte| matches!(byte, b'\r' | b'\n'))
}
