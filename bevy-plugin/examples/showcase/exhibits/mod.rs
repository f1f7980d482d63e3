//! The exhibits. Each is one file with a `plugin` that spawns it and calls
//! [`add_exhibit`](AddExhibit::add_exhibit); `stairs.rs` is the shortest to copy.

mod arm;
mod course;
mod crawl;
mod crowd;
mod drone;
mod hanoi;
mod hill;
mod lift;
mod maze;
mod ramps;
mod rope;
mod stairs;
mod tunnel;
mod turntable;

use bevy::light::NotShadowCaster;
use bevy::prelude::*;

pub(crate) use course::{RUNG_SPACING, Score};

use crate::player::{Start, Viewpoint};
use crate::scenery::{Finish, Model, Scenery, palette};
use crate::tour::{Stop, Tour};

/// The tour visits them in this order.
pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((course::plugin, drone::plugin, crowd::plugin))
        .add_plugins((crawl::plugin, rope::plugin, arm::plugin, ramps::plugin, hanoi::plugin))
        .add_plugins((turntable::plugin, lift::plugin, stairs::plugin))
        .add_plugins((maze::plugin, hill::plugin, tunnel::plugin));
}

/// Something to see, with a label over it and a hint for whoever comes near.
#[derive(Component, Clone, Copy)]
pub(crate) struct Exhibit {
    pub(crate) name: &'static str,
    /// What to try, in ASCII: the built-in font has nothing else. An `{action}` stands for its key.
    pub(crate) hint: &'static str,
    /// Where the label floats.
    pub(crate) label: Vec3,
    /// How near to the label the hint shows, measured along the ground.
    pub(crate) reach: f32,
    /// Where the tour's stop, and `--exhibit`, begin.
    pub(crate) viewpoint: Viewpoint,
    /// The camera mode in which the tour sees it.
    pub(crate) camera: &'static str,
}

pub(crate) trait AddExhibit {
    /// Labels an exhibit, and adds to the tour a walk to its viewpoint followed by `stop`.
    fn add_exhibit(&mut self, exhibit: Exhibit, stop: Stop) -> &mut Self;

    /// Adds to the tour a way round something that is between two exhibits.
    fn add_way(&mut self, way: Stop) -> &mut Self;
}

impl AddExhibit for App {
    fn add_exhibit(&mut self, exhibit: Exhibit, stop: Stop) -> &mut Self {
        let Viewpoint { feet, target } = exhibit.viewpoint;
        let arrival =
            Stop::default().switch_camera(exhibit.camera).approach(feet.xz()).look_at(target);
        self.world_mut().resource_mut::<Tour>().route.push((exhibit.name, arrival.then(stop)));
        self.world_mut().spawn(exhibit);
        self
    }

    fn add_way(&mut self, way: Stop) -> &mut Self {
        self.world_mut().resource_mut::<Tour>().route.push(("On the way", way));
        self
    }
}

/// Starts the player at the first exhibit whose name contains `wanted`, and tours only that one.
pub(crate) fn start_at(app: &mut App, wanted: &str) -> Result<(), String> {
    let world = app.world_mut();
    let all: Vec<Exhibit> = world.query::<&Exhibit>().iter(world).copied().collect();
    let found = all.iter().find(|one| one.name.to_lowercase().contains(&wanted.to_lowercase()));
    let Some(exhibit) = found else {
        let names: Vec<_> = all.iter().map(|exhibit| exhibit.name).collect();
        return Err(format!("no exhibit is called {wanted:?}; try {}", names.join(", ")));
    };
    world.insert_resource(Start(exhibit.viewpoint));
    world.resource_mut::<Tour>().route.retain(|(name, _)| *name == exhibit.name);
    Ok(())
}

/// A system that marks out a square of the floor for an exhibit to stand on.
fn mark_floor(center: Vec3, side: f32) -> impl Fn(Scenery) {
    move |mut scenery| {
        let mut paint = Model::default();
        let (center, half) = (center.xz(), side / 2.0);
        paint.paint(center - half, center + half, 0.0, palette::WHITE);
        paint.paint(
            center - half + 0.08,
            center + half - 0.08,
            0.003,
            palette::STEEL.lighter(0.08),
        );
        scenery.decoration(Finish::Tiled, &paint).insert(NotShadowCaster);
    }
}
