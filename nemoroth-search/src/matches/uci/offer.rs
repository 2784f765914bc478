//! The options that a UCI engine offers. It would pass over any other setting, and play on.

use std::ops::RangeInclusive;

use nemoroth_core::Rules;

use super::error::UciError;

pub(super) struct Offer {
    name: String,
    is_check: bool,
    range: Option<RangeInclusive<i64>>,
}

impl Offer {
    /// Reads what follows `option name`.
    pub(super) fn read(words: &[&str]) -> Offer {
        let name_length = words.iter().position(|&word| word == "type").unwrap_or(words.len());
        let (name, rest) = words.split_at(name_length);
        let after = |key| rest.windows(2).find(|pair| pair[0] == key).map(|pair| pair[1]);
        let number = |key| after(key)?.parse::<i64>().ok();
        Offer {
            name: name.join(" "),
            is_check: after("type") == Some("check"),
            range: number("min").zip(number("max")).map(|(least, most)| least..=most),
        }
    }

    fn ensure_takes(&self, value: &str) -> Result<(), UciError> {
        let name = self.name.clone();
        if let Some(range) = &self.range
            && !value.parse().is_ok_and(|number: i64| range.contains(&number))
        {
            return Err(UciError::NotInRange { name, least: *range.start(), most: *range.end() });
        }
        if self.is_check && value.to_lowercase().parse::<bool>().is_err() {
            return Err(UciError::NotBoolean(name));
        }
        let adds_rules =
            matches!(Rules::of_variant(value), Some(Ok(rules)) if rules != Rules::STANDARD);
        if name == "UCI_Variant" && adds_rules {
            return Err(UciError::RulesAsOption);
        }
        Ok(())
    }
}

pub(super) fn ensure_offered(offers: &[Offer], name: &str, value: &str) -> Result<(), UciError> {
    match offers.iter().find(|offer| offer.name.eq_ignore_ascii_case(name)) {
        Some(offer) => offer.ensure_takes(value),
        None => Err(UciError::UnknownOption {
            name: name.to_owned(),
            offered: offers.iter().map(|offer| offer.name.clone()).collect(),
        }),
    }
}
