//! Paths and tweens as they are serialised. Each is checked when it is opened.

use alloc::vec::Vec;

use glam::{DVec3, Vec3};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::curve::Curve;
use super::{Path, Tween, TweenConfig};
use crate::error::{Error, Result, check};
use crate::math::MAX_COORDINATE;

const VERSION: u32 = 1;
/// A cubic's coefficients are at most this many times the largest of its control points.
const COEFFICIENT_GROWTH: f64 = 32.0;

#[derive(Serialize, Deserialize)]
struct SavedPath {
    version: u32,
    start: Vec3,
    end: Vec3,
    /// Each one's coefficients of 1, t, t² and t³.
    curves: Vec<[DVec3; 4]>,
    rolling: bool,
}

#[derive(Serialize, Deserialize)]
struct SavedTween {
    version: u32,
    config: TweenConfig,
    time: f64,
    speed: f32,
    paused: bool,
    begun: bool,
}

impl SavedPath {
    fn open(self) -> Result<Path> {
        check_version("path", self.version)?;
        check::count("curves", self.curves.len(), Path::MAX_POINTS)?;
        let mut builder = Path::builder(self.start);
        let limit = DVec3::splat(COEFFICIENT_GROWTH * f64::from(MAX_COORDINATE));
        for powers in self.curves {
            if !powers.iter().all(|power| power.abs().cmple(limit).all()) {
                return Err(Error::Invalid {
                    field: "curves",
                    reason: "has a number out of range",
                });
            }
            builder.push(Curve::new(powers));
        }
        builder.end = check::point("end", self.end)?;
        builder.build().map(|path| if self.rolling { path.rolling() } else { path })
    }
}

impl SavedTween {
    fn open(self) -> Result<Tween> {
        check_version("tween", self.version)?;
        let mut tween = Tween::new(self.config)?;
        tween.seek(self.time)?;
        tween.set_speed(self.speed)?;
        tween.set_paused(self.paused);
        tween.begun |= self.begun;
        Ok(tween)
    }
}

fn check_version(field: &'static str, version: u32) -> Result<()> {
    let unknown = Error::Invalid { field, reason: "has a version that is unknown" };
    if version == VERSION { Ok(()) } else { Err(unknown) }
}

impl Serialize for Path {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (start, end, rolling) = (self.start, self.end, self.frames.is_some());
        let curves = self.segments.iter().map(|(_, curve)| curve.powers).collect();
        SavedPath { version: VERSION, start, end, curves, rolling }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Path {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SavedPath::deserialize(deserializer)?.open().map_err(de::Error::custom)
    }
}

impl Serialize for Tween {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (config, time, speed) = (*self.config(), self.time(), self.speed());
        let (paused, begun) = (self.is_paused(), self.begun);
        SavedTween { version: VERSION, config, time, speed, paused, begun }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Tween {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SavedTween::deserialize(deserializer)?.open().map_err(de::Error::custom)
    }
}
