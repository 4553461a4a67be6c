//! Run lengths, for boards and moves alike: `3#` is `###`, and `2(u2R)` is `uRRuRR`.

use crate::limits::MAX_DEPTH;

/// Why a text does not expand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    TooLong,
    Syntax(&'static str),
}

const TOO_DEEP: Fault = Fault::Syntax("the groups are nested too deeply: the limit is 64");
const _: () = assert!(MAX_DEPTH == 64, "the message states the limit");
const NO_GROUP: Fault = Fault::Syntax("this `)` closes no group");
const ZERO: Fault = Fault::Syntax("a count must be at least 1");
const NO_SYMBOL: Fault = Fault::Syntax("this count has nothing after it to repeat");
const UNCLOSED: Fault = Fault::Syntax("this group is never closed; end it with `)`");

/// Expands `text`, or gives the offset of its first fault. It never holds more than `limit` bytes.
pub(super) fn expand(
    text: &str,
    limit: usize,
    skips_space: bool,
) -> Result<Vec<u8>, (usize, Fault)> {
    let mut output = Vec::with_capacity(text.len().min(limit));
    // A count is its offset and its value. A group is its count and its start in the output.
    let (mut groups, mut count) = (Vec::new(), None::<(usize, usize)>);
    for (offset, byte) in text.bytes().enumerate() {
        let mut repeated = None;
        match byte {
            b'A'..=b'z' if count.is_none() && output.len() < limit => output.push(byte),
            b'0'..=b'9' => {
                let (at, tens) = count.unwrap_or((offset, 0));
                count = Some((at, (10 * tens + usize::from(byte - b'0')).min(limit + 1)));
            }
            b'(' if groups.len() == MAX_DEPTH => return Err((offset, TOO_DEEP)),
            b'(' => groups.push((count.take().unwrap_or((offset, 1)), output.len())),
            b')' if count.is_some() => break,
            b')' => repeated = Some(groups.pop().ok_or((offset, NO_GROUP))?),
            _ if skips_space && byte.is_ascii_whitespace() => {}
            _ if output.len() == limit => return Err((offset, Fault::TooLong)),
            _ => {
                repeated = count.take().map(|count| (count, output.len()));
                output.push(byte);
            }
        }
        if let Some(((at, times), start)) = repeated {
            let len = (output.len() - start).saturating_mul(times);
            if times == 0 || len > limit - start {
                return Err((at, if times == 0 { ZERO } else { Fault::TooLong }));
            }
            while let lacking @ 1.. = start + len - output.len() {
                output.extend_from_within(start..output.len().min(start + lacking));
            }
        }
    }
    let unclosed = groups.pop().map(|((at, _), _)| (at, UNCLOSED));
    let fault = count.map(|(at, _)| (at, NO_SYMBOL)).or(unclosed);
    fault.map_or(Ok(output), Err)
}
