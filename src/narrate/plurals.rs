//! Which form of a label goes with a number, by the rules of Unicode's CLDR.

use icu_locale_core::LanguageIdentifier;
use icu_plurals::{PluralCategory, PluralRules};

use super::labels::primary_language;

/// Every form that a kit's numbers can need is needed by one of the numbers up to this.
const ENOUGH: u32 = 111;

pub struct Plurals(Option<PluralRules>);

impl Plurals {
    pub fn of(language: &str) -> Self {
        let tag = LanguageIdentifier::try_from_str(&primary_language(language));
        Self(tag.ok().and_then(|tag| PluralRules::try_new_cardinal((&tag).into()).ok()))
    }

    fn category(&self, n: u32) -> PluralCategory {
        self.0.as_ref().map_or(PluralCategory::Other, |rules| rules.category_for(n))
    }

    /// The forms that whole numbers take, in order, each with the first number above 0 that
    /// takes it. Only a form that 0 has to itself comes with 0.
    fn forms(&self) -> Vec<(PluralCategory, u32)> {
        let mut forms: Vec<_> = (1..=ENOUGH).chain([0]).map(|n| (self.category(n), n)).collect();
        forms.sort_by_key(|form| form.0);
        forms.dedup_by_key(|form| form.0);
        forms
    }

    /// A number for each of the language's forms.
    pub fn samples(&self) -> Vec<u32> {
        self.forms().into_iter().map(|form| form.1).collect()
    }

    /// Which of a label's `given` forms goes with `n`, from 0. Two are singular and plural in any
    /// language.
    pub fn choose(&self, n: u32, given: usize) -> usize {
        let category = self.category(n);
        match given {
            0 | 1 => 0,
            2 => usize::from(n != 1 && category != PluralCategory::One),
            _ => self.forms().iter().take(given - 1).take_while(|form| form.0 < category).count(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(language: &str, given: usize) -> [usize; 10] {
        [0, 1, 2, 3, 5, 10, 11, 21, 22, 101].map(|n| Plurals::of(language).choose(n, given))
    }

    #[test]
    fn plurals_follow_the_language() {
        assert_eq!(chosen("de", 2), [1, 0, 1, 1, 1, 1, 1, 1, 1, 1]);
        assert_eq!(chosen("fr", 2), [0, 0, 1, 1, 1, 1, 1, 1, 1, 1]);
        assert_eq!(chosen("cs", 3), [2, 0, 1, 1, 2, 2, 2, 2, 2, 2]);
        assert_eq!(chosen("PL_pl", 3), [2, 0, 1, 1, 2, 2, 2, 2, 1, 2]);
        assert_eq!(chosen("ru", 3), [2, 0, 1, 1, 2, 2, 2, 0, 1, 0]);
        assert_eq!(chosen("lt", 3), [2, 0, 1, 1, 1, 2, 2, 0, 1, 0]);
        assert_eq!(chosen("sl", 4), [3, 0, 1, 2, 3, 3, 3, 3, 3, 0]);
        assert_eq!(chosen("ar", 6), [0, 1, 2, 3, 3, 3, 4, 4, 4, 5]);
    }

    #[test]
    fn two_forms_are_singular_and_plural_in_any_language() {
        for language in ["ja", "ar", "cs", "not a language", ""] {
            assert_eq!(chosen(language, 2), [1, 0, 1, 1, 1, 1, 1, 1, 1, 1], "{language}");
        }
        assert_eq!(chosen("lv", 2), [1, 0, 1, 1, 1, 1, 1, 0, 1, 0]);
    }

    #[test]
    fn the_slavic_languages_keep_their_three_forms() {
        for language in "cs sk pl ru uk be hr sr bs sr-Latn bs-Cyrl ru-Latn pl-".split(' ') {
            assert_eq!(Plurals::of(language).samples(), [1, 2, 5], "{language}");
        }
    }
}
