//! What happened to a character in a tick. Each is a message, and an event for observers.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use footwork::character::{Character, CharacterEvent, MovementMode};
use footwork::collision::ColliderId;

use crate::emit::Emitter;

macro_rules! events {
    ($($(#[$doc:meta])* $emitter:ident: $name:ident { $($fields:tt)* })*) => {
        $(
            $(#[$doc])*
            #[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
            #[non_exhaustive]
            pub struct $name {
                /// The character.
                pub entity: Entity,
                $($fields)*
            }
        )*

        #[derive(SystemParam)]
        pub(super) struct CharacterEvents<'w, 's> {
            $($emitter: Emitter<'w, 's, $name>,)*
        }

        pub(super) fn register(app: &mut App) {
            $(app.add_message::<$name>();)*
        }
    };
}

events! {
    /// A character jumped.
    jumped: Jumped {
        /// Whether that used up one of its air jumps.
        pub in_air: bool,
    }
    /// A character landed.
    landed: Landed {
        /// How fast it was falling at that moment.
        pub impact_speed: f32,
    }
    /// A character walked up or down a ledge.
    stepped: Stepped {
        /// The ledge's height; negative going down.
        pub height: f32,
    }
    /// A ceiling ended a character's rise.
    head_bump: HeadBump {}
    /// A character is squeezed, with no way out. This repeats in every tick for which it is true.
    crushed: Crushed {}
    /// A character started to overlap a trigger, or passed through one.
    trigger_entered: TriggerEntered {
        /// The trigger's entity, if it has one.
        pub trigger: Option<Entity>,
        /// The trigger's id.
        pub collider: ColliderId,
    }
    /// A character no longer overlaps a trigger.
    trigger_left: TriggerLeft {
        /// The trigger's entity, unless the trigger is gone or has none.
        pub trigger: Option<Entity>,
        /// The trigger's id.
        pub collider: ColliderId,
    }
    /// A character's timed move has run its time.
    move_ended: MoveEnded {}
    /// A character's [`CustomMovement`](super::CustomMovement) called the mover's `emit`.
    custom: CustomEvent {
        /// The code that it gave.
        pub code: u32,
    }
    /// A character went from one mode to another within a tick, as onto a ladder or into water.
    mode_changed: ModeChanged {
        /// The mode that has ended.
        pub from: MovementMode,
        /// The mode that has started.
        pub to: MovementMode,
        /// The entity of the ledge, ladder or wall that it holds at the end of that tick.
        pub anchor: Option<Entity>,
    }
}

impl CharacterEvents<'_, '_> {
    pub(super) fn send(
        &mut self,
        entity: Entity,
        character: &Character,
        owner: impl Fn(ColliderId) -> Option<Entity>,
    ) {
        for &event in character.events() {
            match event {
                CharacterEvent::Jumped { in_air, .. } => {
                    self.jumped.emit(Jumped { entity, in_air })
                }
                CharacterEvent::Landed { impact_speed, .. } => {
                    self.landed.emit(Landed { entity, impact_speed });
                }
                CharacterEvent::Stepped { height, .. } => {
                    self.stepped.emit(Stepped { entity, height })
                }
                CharacterEvent::HeadBump { .. } => self.head_bump.emit(HeadBump { entity }),
                CharacterEvent::Crushed { .. } => self.crushed.emit(Crushed { entity }),
                CharacterEvent::TriggerEntered(collider) => {
                    let trigger = owner(collider);
                    self.trigger_entered.emit(TriggerEntered { entity, trigger, collider });
                }
                CharacterEvent::TriggerLeft(collider) => {
                    let trigger = owner(collider);
                    self.trigger_left.emit(TriggerLeft { entity, trigger, collider });
                }
                CharacterEvent::MoveEnded { .. } => self.move_ended.emit(MoveEnded { entity }),
                CharacterEvent::Custom(code) => self.custom.emit(CustomEvent { entity, code }),
                CharacterEvent::ModeChanged { from, to, .. } => {
                    let anchor = character.anchor().and_then(|anchor| owner(anchor.collider));
                    self.mode_changed.emit(ModeChanged { entity, from, to, anchor });
                }
                _ => {}
            }
        }
    }
}
