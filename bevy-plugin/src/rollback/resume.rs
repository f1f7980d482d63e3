//! Going on from components that the game has restored by itself.

use bevy::app::FixedMainScheduleOrder;
use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

use crate::FootworkSystems;
use crate::character::was_rolled_back;

/// Makes what is derived from components agree with them again, as if a tick had just ended.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Resume;

/// It has to come before the game's systems move any platform.
pub(crate) fn register(app: &mut App, tick: InternedScheduleLabel) {
    use FootworkSystems::{Animation, Characters, Colliders, Intent, Interpolation};

    let mut schedule = Schedule::new(Resume);
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.configure_sets((Animation, Colliders, Characters).chain());
    app.add_schedule(schedule);

    let resume = (|world: &mut World| world.run_schedule(Resume)).run_if(was_rolled_back);
    if FixedMainScheduleOrder::default().labels.contains(&tick) {
        app.add_systems(FixedFirst, resume.after(Interpolation).before(Intent));
    } else {
        app.add_systems(tick, resume.before(Intent));
    }
}
