//! The command line.

use std::path::PathBuf;

use bevy::prelude::*;
use clap::{Parser, ValueEnum};

/// Play Footwork's course and warehouse, or walk any glTF level.
#[derive(Parser, Resource, Clone, Debug)]
#[command(name = "showcase")]
pub(crate) struct Args {
    /// Walk this glTF file instead
    #[arg(long, value_name = "FILE.glb")]
    pub(crate) level: Option<PathBuf>,
    /// Where the player's feet start
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    pub(crate) start: Option<Vec3>,
    /// Start at this exhibit; with --tour, visit only this one
    #[arg(long, value_name = "NAME", conflicts_with_all = ["level", "start"])]
    pub(crate) exhibit: Option<String>,
    /// The window's size in pixels
    #[arg(long, value_name = "WxH", value_parser = size, default_value = "1280x720")]
    pub(crate) size: UVec2,
    /// Never lock the pointer: drag with the right button to look
    #[arg(long, conflicts_with = "tour")]
    pub(crate) no_lock: bool,
    /// Print a line of JSON for each frame
    #[arg(long)]
    pub(crate) trace: bool,
    /// Play a scripted visit, print what happened, and exit
    #[arg(long)]
    pub(crate) tour: bool,
    /// Save a frame and exit; with --tour, its last frame
    #[arg(long, value_name = "FILE.png")]
    pub(crate) screenshot: Option<PathBuf>,
    /// With --tour, save every frame in this folder
    #[arg(long, value_name = "FOLDER", requires = "tour", conflicts_with = "screenshot")]
    pub(crate) record: Option<PathBuf>,
    /// Keep settings here [default: $FOOTWORK_SETTINGS, or in your configuration folder]
    #[arg(long, value_name = "FILE")]
    pub(crate) settings: Option<PathBuf>,
    /// Shadows and anti-aliasing [default: high, but low on a software renderer]
    #[arg(long)]
    pub(crate) quality: Option<Quality>,
}

#[derive(ValueEnum, Clone, Copy, Debug, PartialEq)]
pub(crate) enum Quality {
    Low,
    High,
}

fn point(text: &str) -> Result<Vec3, &'static str> {
    let numbers: Result<Vec<f32>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(&[x, y, z]) if vec3(x, y, z).abs().cmple(Vec3::splat(1e6)).all() => Ok(vec3(x, y, z)),
        _ => Err("expected three numbers, each within a million of zero, such as 5,0,-2.5"),
    }
}

fn size(text: &str) -> Result<UVec2, &'static str> {
    let side = |part: &str| part.trim().parse().ok().filter(|side| (1..=8192).contains(side));
    text.split_once(['x', 'X'])
        .and_then(|(width, height)| Some(uvec2(side(width)?, side(height)?)))
        .ok_or("expected a width and a height from 1 to 8192, such as 1280x720")
}
