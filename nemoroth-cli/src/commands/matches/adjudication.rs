//! The flags that end games by the engines' scores.

use anyhow::{Context, Result, bail};
use nemoroth_search::matches::{Adjudication, DrawRule, ResignRule};

#[derive(clap::Args)]
#[command(next_help_heading = "Adjudication (off by default)")]
pub struct AdjudicationArgs {
    /// A side loses once its score is this far below zero for so many moves [a bare flag: movecount=3 score=400 twosided=false]
    #[arg(long, value_name = "NAME=VALUE", num_args = 0.., value_delimiter = ',', value_parser = resign_setting)]
    resign: Option<Vec<ResignSetting>>,
    /// A late game scores a half once both scores stay this near zero [a bare flag: movenumber=40 movecount=8 score=10]
    #[arg(long, value_name = "NAME=VALUE", num_args = 0.., value_delimiter = ',', value_parser = draw_setting)]
    draw: Option<Vec<DrawSetting>>,
}

#[derive(Clone, Copy)]
enum ResignSetting {
    MoveCount(u32),
    Score(u32),
    TwoSided(bool),
}

#[derive(Clone, Copy)]
enum DrawSetting {
    MoveNumber(u32),
    MoveCount(u32),
    Score(u32),
}

impl AdjudicationArgs {
    pub fn rules(&self) -> Adjudication {
        let mut rules = Adjudication::default();
        rules.resign = self.resign.as_deref().map(resign_rule);
        rules.draw = self.draw.as_deref().map(draw_rule);
        rules
    }
}

/// The rules that are in force, in the words of the flags.
pub fn described(rules: Adjudication) -> Option<String> {
    let resign = rules.resign.map(|rule| format!("resign {rule}"));
    let draw = rules.draw.map(|rule| format!("draw {rule}"));
    resign.into_iter().chain(draw).reduce(|first, second| format!("{first}; {second}"))
}

fn resign_rule(settings: &[ResignSetting]) -> ResignRule {
    let mut rule = ResignRule::default();
    for &setting in settings {
        match setting {
            ResignSetting::MoveCount(moves) => rule.movecount = moves,
            ResignSetting::Score(score) => rule.score = score,
            ResignSetting::TwoSided(twosided) => rule.twosided = twosided,
        }
    }
    rule
}

fn draw_rule(settings: &[DrawSetting]) -> DrawRule {
    let mut rule = DrawRule::default();
    for &setting in settings {
        match setting {
            DrawSetting::MoveNumber(number) => rule.movenumber = number,
            DrawSetting::MoveCount(moves) => rule.movecount = moves,
            DrawSetting::Score(score) => rule.score = score,
        }
    }
    rule
}

fn resign_setting(text: &str) -> Result<ResignSetting> {
    Ok(match text.to_lowercase().split_once('=') {
        Some(("movecount", value)) => ResignSetting::MoveCount(at_least(1, value)?),
        Some(("score", value)) => ResignSetting::Score(at_least(1, value)?),
        Some(("twosided", value)) => {
            ResignSetting::TwoSided(value.parse().ok().context("expected true or false")?)
        }
        _ => bail!(
            "expected movecount=N, score=N or twosided=true; name the engines before this flag"
        ),
    })
}

fn draw_setting(text: &str) -> Result<DrawSetting> {
    Ok(match text.to_lowercase().split_once('=') {
        Some(("movenumber", value)) => DrawSetting::MoveNumber(at_least(0, value)?),
        Some(("movecount", value)) => DrawSetting::MoveCount(at_least(1, value)?),
        Some(("score", value)) => DrawSetting::Score(at_least(0, value)?),
        _ => bail!(
            "expected movenumber=N, movecount=N or score=N; name the engines before this flag"
        ),
    })
}

fn at_least(least: u32, text: &str) -> Result<u32> {
    let number = text.parse().ok().filter(|&number| number >= least);
    number.with_context(|| format!("expected a whole number from {least} up"))
}
