//! Finds the answer in free text, such as a language model writes.

const TAGS: [&str; 3] = ["answer", "action", "solution"];
const CLAIMS: [&str; 8] = [
    "unsolvable",
    "insolvable",
    "not solvable",
    "no solution",
    "impossible",
    "cannot be solved",
    "can't be solved",
    "not possible",
];
const BLANK_WORDS: [&str; 6] = ["blank", "empty", "space", "gap", "hole", "0"];
const WAYS: [&str; 4] = ["up", "down", "left", "right"];

/// What the last `\boxed{}`, answer tag or `Answer:` line holds; or else all that follows any reasoning tag.
pub(super) fn marked(text: &str) -> &str {
    let text = text.rsplit("</think>").next().unwrap_or(text);
    let small = text.to_ascii_lowercase();
    let in_tag = |tag: &str| {
        let start = small.rfind(&format!("<{tag}>"))? + tag.len() + 2;
        Some((start, text[start..].split("</").next()?))
    };
    let boxed = small
        .rfind("\\boxed{")
        .map(|at| at + "\\boxed{".len())
        .map(|start| (start, up_to_closing_brace(&text[start..])));
    let found =
        TAGS.into_iter().filter_map(in_tag).chain(boxed).chain(after_word(text, &small, "answer")).max();
    found.map_or(text, |(_, answer)| answer)
}

fn up_to_closing_brace(text: &str) -> &str {
    let mut depth = 0;
    let is_end = |c: char| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth < 0
    };
    text.split(is_end).next().unwrap_or(text)
}

/// What follows the last `word:`, `word is` or heading `word`: the rest of the line, or if that is empty, of the text.
pub(super) fn after_word<'a>(text: &'a str, small: &str, word: &str) -> Option<(usize, &'a str)> {
    small.rmatch_indices(word).find_map(|(at, _)| {
        let rest = text[at + word.len()..].trim_start_matches(['*', '_', '"', ' ', '\r']);
        let is_heading = rest.starts_with('\n') && text[..at].rsplit('\n').next()?.starts_with(['#', '*']);
        let rest = [":", "is:", "is ", "="]
            .iter()
            .find_map(|sign| rest.strip_prefix(sign))
            .or(is_heading.then_some(rest))?;
        let line = rest.lines().next().unwrap_or_default();
        let is_whole = line.contains(char::is_alphanumeric)
            && !line.trim_end().ends_with([':', ','])
            && step_of(line).is_none();
        Some((text.len() - rest.len(), if is_whole || !line.is_ascii() { line } else { rest }))
    })
}

/// `text` without the marks of Markdown and LaTeX.
pub(super) fn without_markup(text: &str) -> String {
    let mut pieces = text.split('\\');
    let mut shown = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (command, rest) =
            piece.split_at(piece.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(piece.len()));
        let arrow = match command {
            "uparrow" => "↑",
            "downarrow" => "↓",
            "leftarrow" => "←",
            "rightarrow" | "to" => "→",
            _ => " ",
        };
        shown.extend([arrow, rest]);
    }
    let lines =
        shown.lines().filter(|line| !line.trim_start().starts_with("```") || line.matches("```").count() > 1);
    lines.flat_map(|line| [line, "\n"]).collect::<String>().replace(['*', '$'], "").replace("__", "")
}

/// Whether an answer's last word on the matter is that there is no solution.
pub(super) fn claims_unsolvable(answer: &str) -> bool {
    let answer = without_markup(answer).to_lowercase();
    let last_claim = CLAIMS.iter().filter_map(|claim| answer.rfind(claim)).max();
    let last_denial = [" is solvable", "it's solvable", "not unsolvable"]
        .iter()
        .filter_map(|denial| Some(answer.rfind(denial)? + denial.len()))
        .max();
    answer.trim_matches(|c: char| c.is_whitespace() || "{}.`".contains(c)) == "-1" || last_claim > last_denial
}

/// The number and the words of a line such as `3. Slide 7 down` or `Step 3: up`. A bullet has no number.
fn step_of(line: &str) -> Option<(Option<usize>, &str)> {
    let line = line.trim_start_matches([' ', '\t', '#']);
    let bullet = line.strip_prefix("- ");
    let line = line.trim_start_matches([' ', '\t', '#', '-']);
    let named = ["step ", "move "]
        .iter()
        .find(|word| line.get(..5).is_some_and(|start| start.eq_ignore_ascii_case(word)));
    let parts = line[named.map_or(0, |word| word.len())..].split_once(['.', ')', ':']);
    let numbered = parts.and_then(|(number, words)| Some((Some(number.parse().ok()?), words)));
    numbered.or(bullet.map(|_| (None, line)))
}

/// The last list of numbered sentences, with each reduced to its move. `is_plain` says which need no reducing.
pub(super) fn numbered_sentences(text: &str, is_plain: impl Fn(&str) -> bool) -> Option<String> {
    let steps: Vec<(Option<usize>, &str)> = text.lines().filter_map(step_of).collect();
    let is_numbered = steps.iter().any(|(number, _)| number.is_some());
    let first = steps.iter().rposition(|&(number, _)| number == Some(1)).or((!is_numbered).then_some(0))?;
    let list = steps[first..].iter().filter(|(number, _)| number.is_some() == is_numbered);
    let reduce = |(place, &(number, words)): (usize, &(Option<usize>, &str))| {
        let is_in_order = number.is_none_or(|number| number == place + 1);
        is_in_order.then(|| if is_plain(words) { Some(words.to_owned()) } else { move_of(words) })?
    };
    let moves: Vec<String> = list.enumerate().map(reduce).collect::<Option<_>>()?;
    (!moves.is_empty()).then(|| moves.join("\n"))
}

/// What goes which way in a sentence that tells of one move: `tile 7 down`, `blank up`, `tile 7` or `up`.
fn move_of(sentence: &str) -> Option<String> {
    let small = sentence.to_lowercase();
    // What follows these only explains the move, or shows its result.
    let told = small.split(['(', '[', ':', ';', '→']).find(|part| part.contains(char::is_alphabetic))?;
    let words: Vec<&str> =
        told.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let way_of = |word: &str| {
        WAYS.into_iter()
            .find(|way| ["", "ward", "wards"].iter().any(|end| word.strip_prefix(way) == Some(end)))
    };
    let way = words.iter().position(|word| way_of(word).is_some());
    let is_number = |word: &&&str| word.bytes().all(|byte| byte.is_ascii_digit()) && **word != "0";
    let tells_of_more = words.iter().any(|word| ["twice", "times", "then", "again"].contains(word))
        || words.contains(&"and") && words.iter().filter_map(|word| way_of(word)).count() > 1;
    let Some(at) = way.filter(|_| !tells_of_more) else {
        let tiles: Vec<&&str> = words.iter().filter(is_number).collect();
        let is_move = words.iter().any(|word| ["slide", "move", "swap", "push"].contains(word));
        return (tiles.len() == 1 && is_move && !tells_of_more).then(|| format!("tile {}", tiles[0]));
    };
    let subject = match words[..at].iter().find(|word| is_number(word) || BLANK_WORDS.contains(word)) {
        Some(word) if BLANK_WORDS.contains(word) => "blank".to_owned(),
        Some(tile) => format!("tile {tile}"),
        None if words[..at].contains(&"tile") => return None,
        None => String::new(),
    };
    Some(format!("{subject} {}", way_of(words[at])?))
}

/// The last lines that are all moves, if every other line is prose.
pub(super) fn last_lines_of_moves(text: &str, is_plain: impl Fn(&str) -> bool) -> Option<String> {
    let lines: Vec<&str> =
        text.lines().filter(|line| line.contains(|c: char| c.is_alphabetic() || !c.is_ascii())).collect();
    let is_prose = |line: &&str| {
        line.split(|c: char| !c.is_lowercase()).filter(|word| word.len() > 2).count() > 1
            || line.trim_end().ends_with([':', '!'])
    };
    let end = lines.iter().rposition(|line| is_plain(line))? + 1;
    let start = lines[..end].iter().rposition(|line| !is_plain(line)).map_or(0, |last| last + 1);
    // A step of a list is never mere prose.
    let is_apart =
        lines[..start].iter().chain(&lines[end..]).all(|line| is_prose(line) && step_of(line).is_none());
    is_apart.then(|| lines[start..end].join("\n"))
}
