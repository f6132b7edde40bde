//! Compares people's and teams' names, which every service spells in its own way.

use crate::support::spreadsheet::words;

/// How the name of a group often starts, and that of a person hardly ever.
const GROUP_WORDS: [&str; 6] = ["team", "group", "gruppe", "grupo", "gruppo", "groep"];

/// What is the same for all ways to write a name, if its words stay in their order.
pub fn letters(name: &str) -> String {
    words(name).concat()
}

/// The letters of a person's name, with the family's name first or last.
pub(super) fn spellings(name: &str) -> impl Iterator<Item = String> + use<> {
    let words = words(name);
    (0..words.len()).map(move |cut| words[cut..].concat() + &words[..cut].concat())
}

/// Whether `given` could be another form of a person's `name`, such as one with a nickname.
pub fn shares_a_word(given: &str, name: &str) -> bool {
    let (given_letters, given_words, words) = (letters(given), words(given), words(name));
    let is_shared = |word: &String| given_words.contains(word);
    let is_telling = |word: &&String| word.len() > 1 && word.contains(char::is_alphabetic);
    spellings(name).any(|spelling| spelling == given_letters)
        || if is_like_a_groups(given) {
            // Moodle used to put the group's name before each member's.
            !words.is_empty() && words.iter().all(is_shared)
        } else {
            words.iter().filter(is_telling).any(is_shared)
        }
}

/// The same where the words are run together, perhaps without their accented letters.
pub(super) fn shares_an_end(given: &str, name: &str) -> bool {
    let given = letters(given);
    let forms = |word: String| [word.chars().filter(char::is_ascii).collect(), word];
    let mut words = words(name).into_iter().flat_map(forms).filter(|word| word.len() > 1);
    words.any(|word| given.starts_with(&word) || given.ends_with(&word))
}

pub(super) fn is_like_a_groups(name: &str) -> bool {
    let name = letters(name);
    GROUP_WORDS.iter().any(|word| name.starts_with(word))
}

/// Not every script puts a space between a person's names.
pub(super) fn is_like_a_persons(name: &str) -> bool {
    (words(name).len() > 1 || !name.is_ascii()) && !is_like_a_groups(name)
}
