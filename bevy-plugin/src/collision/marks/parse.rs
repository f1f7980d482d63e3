//! From a node's name and extras to marks.

use bevy::prelude::*;
use footwork::collision::{self, Collider, Shape, Volume};
use serde_json::Value;

use crate::collision::scene::Recipe;

const PREFIX: &str = "footwork";
const KEYS: &str = "Footwork's keys are `footwork_` and one of water, ladder, one_way, hull, \
                    no_collider, grip, speed_factor, belt and tag";

/// One thing that a level says of a collider.
#[derive(Clone, Copy)]
pub(super) enum Mark {
    Volume(Volume, bool),
    OneWay(bool),
    Hull(bool),
    NoCollider(bool),
    Grip(f32),
    SpeedFactor(f32),
    Belt(Vec3),
    Tag(u32),
}

impl Mark {
    /// The mark that a word turns on or off.
    fn switch(word: &str) -> Option<fn(bool) -> Self> {
        Some(match word {
            "water" => |on| Self::Volume(Volume::Water, on),
            "ladder" => |on| Self::Volume(Volume::Ladder, on),
            "oneway" => Self::OneWay,
            "hull" => Self::Hull,
            "nocollider" | "nocol" => Self::NoCollider,
            _ => return None,
        })
    }

    pub(super) fn apply(self, Recipe { material, hull, no_collider }: &mut Recipe) {
        match self {
            Self::Volume(volume, true) => material.volume = Some(volume),
            Self::Volume(volume, false) => _ = material.volume.take_if(|old| *old == volume),
            Self::OneWay(on) => material.one_way = on,
            Self::Hull(on) => *hull = on,
            Self::NoCollider(on) => *no_collider = on,
            Self::Grip(grip) => material.grip = grip,
            Self::SpeedFactor(factor) => material.speed_factor = factor,
            Self::Belt(belt) => material.belt = belt,
            Self::Tag(tag) => material.tag = tag,
        }
    }
}

/// Runs of letters, in lower case. That drops the `.001` of a copy.
fn words(text: &str) -> Vec<String> {
    let words = text.split(|letter: char| !letter.is_alphabetic());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// The marks that a name ends in, so `Deck_one-way.001` has one and `Water_tower` has none.
pub(super) fn name(name: &str) -> Vec<Mark> {
    let (mut words, mut marks) = (words(name), Vec::new());
    while let Some((start, mark)) = [1, 2].into_iter().find_map(|length| {
        let start = words.len().checked_sub(length)?;
        Some((start, Mark::switch(&words[start..].concat())?))
    }) {
        words.truncate(start);
        marks.insert(0, mark(true));
    }
    marks
}

/// A mark, or what is wrong with it, for each key that starts with `footwork`.
pub(super) fn extras(json: &str) -> Vec<Result<Mark, String>> {
    let entries = match serde_json::from_str(json) {
        Ok(Value::Object(entries)) => entries,
        // glTF allows extras of any type, and only an object can hold a key.
        Ok(_) => return Vec::new(),
        Err(error) => return vec![Err(format!("its extras cannot be read: {error}"))],
    };
    let marks = entries.iter().filter_map(|(key, value)| {
        let words = words(key);
        let mark = match words.concat().strip_prefix(PREFIX) {
            Some(name) => extra(name, value).and_then(checked),
            None => {
                words.first().filter(|word| is_slip_for_prefix(word)).map(|_| Err(KEYS.into()))?
            }
        };
        Some(mark.map_err(|cause| format!("the extra `{key}` is {value}, but {cause}")))
    });
    marks.collect()
}

/// Whether a word is the prefix with letters swapped, doubled or left out.
fn is_slip_for_prefix(word: &str) -> bool {
    word.len().abs_diff(PREFIX.len()) <= 1 && word.chars().all(|letter| PREFIX.contains(letter))
}

fn extra(key: &str, value: &Value) -> Result<Mark, String> {
    // A property of the type String holds what was typed, such as `True` or `0.5`.
    let typed = value.as_str().and_then(|text| serde_json::from_str(&text.to_lowercase()).ok());
    let value: &Value = typed.as_ref().unwrap_or(value);
    let number = |value: &Value| value.as_f64().map(|number| number as f32);
    let (mark, wanted) = match (key, Mark::switch(key)) {
        (_, Some(mark)) => {
            let digit = number(value).filter(|it| [0.0, 1.0].contains(it));
            (value.as_bool().or(digit.map(|it| it == 1.0)).map(mark), "true, false, 1 or 0")
        }
        ("grip", _) => (number(value).map(Mark::Grip), "a number, such as 0.5"),
        ("speedfactor", _) => (number(value).map(Mark::SpeedFactor), "a number, such as 0.5"),
        ("belt", _) => {
            let belt = serde_json::from_value::<[f32; 3]>(value.clone()).ok();
            (belt.map(Vec3::from).map(Mark::Belt), "three numbers, such as [0, 0, -2]")
        }
        ("tag", _) => {
            let tag = value.as_f64().filter(|&tag| f64::from(tag as u32) == tag);
            (tag.map(|tag| Mark::Tag(tag as u32)), "a whole number from 0 to 4294967295")
        }
        _ => {
            return Err(
                "Footwork's keys are `footwork_` and one of water, ladder, one_way, hull, \
                        no_collider, grip, speed_factor, belt and tag"
                    .into(),
            );
        }
    };
    mark.ok_or_else(|| format!("must be {wanted}"))
}

/// Asks the core now, so that a number out of range costs the mark and not the whole collider.
fn checked(mark: Mark) -> Result<Mark, String> {
    let mut recipe = Recipe::default();
    mark.apply(&mut recipe);
    let trial = Collider::new(Shape::plane()).with_material(recipe.material);
    collision::World::new().add(trial).map(|_| mark).map_err(|error| format!("is refused: {error}"))
}
