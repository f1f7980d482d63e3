//! Capsules, contacts and colliders, drawn as gizmos.

use bevy::color::palettes::css;
use bevy::prelude::*;
use footwork::collision::{DebugLine, DebugLineKind, Filter};

use crate::FootworkSystems;
use crate::character::{CharacterController, CharacterView};
use crate::collision::CollisionWorld;

/// Which debug lines are drawn. By default, none.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Resource, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct DebugLines {
    /// Each character's capsule, and the normals of its contacts.
    pub characters: bool,
    /// Solids and triggers, as the last tick left them.
    pub colliders: bool,
}

impl DebugLines {
    /// Everything.
    pub const ALL: Self = Self { characters: true, colliders: true };

    /// Sets [`characters`](Self::characters).
    #[must_use]
    pub fn with_characters(self, characters: bool) -> Self {
        Self { characters, ..self }
    }

    /// Sets [`colliders`](Self::colliders).
    #[must_use]
    pub fn with_colliders(self, colliders: bool) -> Self {
        Self { colliders, ..self }
    }
}

/// Draws what [`DebugLines`] asks for, in an app that has gizmos.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct FootworkDebugPlugin;

impl Plugin for FootworkDebugPlugin {
    fn build(&self, app: &mut App) {
        let wanted = |lines: Res<DebugLines>, gizmos: Option<Res<GizmoConfigStore>>| {
            gizmos.is_some() && *lines != DebugLines::default()
        };
        app.init_resource::<DebugLines>()
            .register_type::<DebugLines>()
            .add_systems(PostUpdate, draw.run_if(wanted).after(FootworkSystems::Cameras));
    }
}

fn draw(
    lines: Res<DebugLines>,
    world: Res<CollisionWorld>,
    characters: Query<(&CharacterController, &CharacterView)>,
    mut gizmos: Gizmos,
) {
    let mut draw = |line: DebugLine, offset: Vec3| {
        let color = match line.kind {
            DebugLineKind::Trigger => css::GOLD,
            DebugLineKind::Character => css::DEEP_SKY_BLUE,
            DebugLineKind::Contact => css::RED,
            DebugLineKind::Solid | _ => css::LIME,
        };
        gizmos.line(line.start + offset, line.end + offset, color);
    };
    if lines.colliders {
        let filter = Filter::default().with_triggers(true).with_characters(false);
        world.debug_lines(&filter, |line| draw(line, Vec3::ZERO));
    }
    for (controller, view) in characters.iter().filter(|_| lines.characters) {
        controller.debug_lines(|line| draw(line, view.feet() - controller.feet()));
    }
}
