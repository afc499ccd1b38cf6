//! What `Data.Char` needs from Unicode's tables.

use unicode_general_category::{GeneralCategory, get_general_category};

/// In the order of Haskell's `GeneralCategory`.
const CATEGORIES: [GeneralCategory; 30] = {
    use GeneralCategory::*;
    [
        UppercaseLetter,
        LowercaseLetter,
        TitlecaseLetter,
        ModifierLetter,
        OtherLetter,
        NonspacingMark,
        SpacingMark,
        EnclosingMark,
        DecimalNumber,
        LetterNumber,
        OtherNumber,
        ConnectorPunctuation,
        DashPunctuation,
        OpenPunctuation,
        ClosePunctuation,
        InitialPunctuation,
        FinalPunctuation,
        OtherPunctuation,
        MathSymbol,
        CurrencySymbol,
        ModifierSymbol,
        OtherSymbol,
        SpaceSeparator,
        LineSeparator,
        ParagraphSeparator,
        Control,
        Format,
        Surrogate,
        PrivateUse,
        Unassigned,
    ]
};

pub extern "C" fn category(code: u64) -> u64 {
    let category = char::from_u32(code as u32).map_or(GeneralCategory::Surrogate, get_general_category);
    CATEGORIES.iter().take_while(|&&other| other != category).count() as u64
}

/// The tables give full mappings, such as ß to SS, padded with zeros. Haskell maps one character to one,
/// so a longer mapping gives `None`.
fn single(code: u64, mapping: fn(char) -> [u32; 3]) -> Option<u64> {
    match char::from_u32(code as u32).map(mapping) {
        None | Some([0, ..]) => Some(code),
        Some([only, 0, _]) => Some(only.into()),
        Some(_) => None,
    }
}

pub extern "C" fn to_title(code: u64) -> u64 {
    single(code, unicode_case_mapping::to_titlecase).unwrap_or(code)
}

/// A Greek letter with an iota below has two capitals in full, and its title case as its one capital.
pub extern "C" fn to_upper(code: u64) -> u64 {
    single(code, unicode_case_mapping::to_uppercase).unwrap_or_else(|| to_title(code))
}

/// Only İ has a longer lower case: an i and a dot, of which Haskell keeps the i.
pub extern "C" fn to_lower(code: u64) -> u64 {
    match char::from_u32(code as u32).map(unicode_case_mapping::to_lowercase) {
        Some([first, _]) if first != 0 => first.into(),
        _ => code,
    }
}

#[test]
fn case_maps_one_character_to_one() {
    let cases = [
        ['a', 'A', 'a', 'A'],
        ['ß', 'ß', 'ß', 'ß'],
        ['Ǆ', 'Ǆ', 'ǆ', 'ǅ'],
        ['ᾀ', 'ᾈ', 'ᾀ', 'ᾈ'],
        ['İ', 'İ', 'i', 'İ'],
    ];
    for [code, upper, lower, title] in cases.map(|case| case.map(u64::from)) {
        assert_eq!([to_upper(code), to_lower(code), to_title(code)], [upper, lower, title]);
    }
}

#[test]
fn the_manual_states_the_unicode_version() {
    let version @ (major, minor, _) = unicode_general_category::UNICODE_VERSION;
    assert_eq!(unicode_case_mapping::UNICODE_VERSION, version);
    assert!(include_str!("../../../docs/runtime.md").contains(&format!("Unicode {major}.{minor}")));
}
