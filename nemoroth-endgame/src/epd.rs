//! The operations that follow the fields of a FEN in EPD, such as `bm Ra8#; id "one";`.

/// The operations that are known without a semicolon, which a shell takes off an unquoted line.
const COMMON: [&str; 9] = ["am", "bm", "c0", "ce", "dm", "fmvn", "hmvc", "id", "pv"];

pub(crate) struct Operation<'a> {
    pub(crate) opcode: &'a str,
    pub(crate) operands: &'a str,
}

/// Each operation, or as an error the text that cannot be passed over. Test suites put any remark
/// after a semicolon, such as `00:00`, and those are left out.
pub(crate) fn operations(text: &str) -> impl Iterator<Item = Result<Operation<'_>, &str>> {
    let mut in_quotes = false;
    let ends_one = move |letter| {
        in_quotes ^= letter == '"';
        letter == ';' && !in_quotes
    };
    let has_semicolon = text.contains(';');
    let parts = text.split(ends_one).map(str::trim).enumerate();
    parts.filter(|(_, part)| !part.is_empty()).filter_map(move |(index, part)| {
        let (word, operands) = part.split_once(char::is_whitespace).unwrap_or((part, ""));
        let opcode = word.strip_suffix(':').unwrap_or(word);
        // UCI's `moves` would lead to another position, and so would a second line of a suite.
        let changes_position = opcode == "moves" || part.lines().skip(1).any(begins_with_board);
        let is_operation = is_opcode(opcode) && (has_semicolon || COMMON.contains(&opcode));
        if changes_position {
            Some(Err(part))
        } else if is_operation {
            Some(Ok(Operation { opcode, operands: operands.trim() }))
        } else if index == 0 || begins_with_board(part) {
            Some(Err(part))
        } else {
            None
        }
    })
}

fn is_opcode(word: &str) -> bool {
    word.len() > 1
        && word.starts_with(|first: char| first.is_ascii_alphabetic())
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

fn begins_with_board(text: &str) -> bool {
    let word = text.split_whitespace().next().unwrap_or("");
    word.matches('/').count() >= 3 && word.contains('K') && word.contains('k')
}
