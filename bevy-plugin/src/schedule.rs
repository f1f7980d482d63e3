//! When each part runs.

use bevy::app::AnimationSystems;
use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;

use crate::rollback::resume;
use crate::{error, smoothing};

/// Footwork's systems, in the order in which they run unless they say otherwise. "Each tick" means
/// in the schedule given to
/// [`FootworkPlugins`](crate::FootworkPlugins).
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FootworkSystems {
    /// Each frame, before the fixed loop: the pointer lock, look and keys.
    Input,
    /// Each tick: the player's input becomes an intent.
    Intent,
    /// Each tick: colliders follow their entities.
    Colliders,
    /// Each tick: characters move, and their events are sent.
    Characters,
    /// Each frame, after the fixed loop: transforms are put between the last two ticks. It also
    /// runs in [`FixedFirst`], to put the true transforms back, and in [`FixedLast`], to note them.
    Interpolation,
    /// Each frame, in [`Update`]: things move along their paths.
    Animation,
    /// Each frame, in [`PostUpdate`] after Bevy's animation: chains and limbs reach for targets.
    Kinematics,
    /// Each frame, in [`PostUpdate`] before transforms are propagated: cameras follow targets.
    Cameras,
    /// Each tick, between `Intent` and `Colliders`: for the game's systems that change a player's
    /// intent, such as for a stun. Under `bevy_ggrs` all of the game's simulation goes here. Footwork has none here.
    AdjustIntent,
}

/// Orders [`FootworkSystems`] and reports errors. Add it before any other Footwork plugin.
#[derive(Debug)]
pub struct FootworkBasePlugin {
    schedule: InternedScheduleLabel,
}

impl FootworkBasePlugin {
    /// Ticks run in `schedule`.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Plugin for FootworkBasePlugin {
    fn build(&self, app: &mut App) {
        use FootworkSystems::*;
        use RunFixedMainLoopSystems::{AfterFixedMainLoop, BeforeFixedMainLoop};

        app.insert_resource(TickSchedule(self.schedule))
            .configure_sets(
                RunFixedMainLoop,
                (Input.in_set(BeforeFixedMainLoop), Interpolation.in_set(AfterFixedMainLoop)),
            )
            .configure_sets(self.schedule, (Intent, AdjustIntent, Colliders, Characters).chain())
            .configure_sets(
                PostUpdate,
                (Kinematics, Cameras)
                    .chain()
                    .after(AnimationSystems)
                    .before(TransformSystems::Propagate),
            );
        #[cfg(feature = "avian")]
        app.configure_sets(self.schedule, Colliders.after(avian3d::prelude::PhysicsSystems::Last));
        error::register(app);
        smoothing::register(app);
        resume::register(app, self.schedule);
    }
}

#[derive(Resource)]
struct TickSchedule(InternedScheduleLabel);

/// The schedule that ticks run in.
pub(crate) fn tick_schedule(app: &App) -> InternedScheduleLabel {
    app.world().get_resource::<TickSchedule>().map_or(FixedPostUpdate.intern(), |chosen| chosen.0)
}
