//! The search's margins by name, and two values for one.

use anyhow::{Context, Result};
use nemoroth_search::Tuning;

/// A margin as the search has it now.
#[derive(Clone, Copy)]
pub struct Margin {
    pub name: &'static str,
    pub value: i32,
    /// A change that alters play a little; 0 if the margin cannot be tuned by degrees.
    pub step: i32,
}

impl Margin {
    pub fn all() -> Vec<Margin> {
        let mut tuning = Tuning::default();
        let numbers = tuning.numbers().into_iter();
        numbers.map(|(name, value, step)| Margin { name, value: *value, step }).collect()
    }

    pub fn named(name: &str) -> Result<Margin> {
        let all = Margin::all();
        let found = all.iter().find(|margin| margin.name.eq_ignore_ascii_case(name));
        found.copied().with_context(|| {
            let names: Vec<_> = all.iter().map(|margin| margin.name).collect();
            format!("there is no margin `{name}`; there are {}", names.join(", "))
        })
    }

    pub fn set(self, tuning: &mut Tuning, new_value: i32) {
        for (name, value, _) in tuning.numbers() {
            if name == self.name {
                *value = new_value;
            }
        }
    }
}

/// Two values for a margin, to be played against each other.
#[derive(Clone, Copy)]
pub struct Choice {
    pub margin: Margin,
    pub control: i32,
    pub candidate: i32,
}
