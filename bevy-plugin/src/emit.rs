//! Events that reach both message readers and observers.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

/// Sends an event to message readers and to observers. The event derives `Message`, `EntityEvent`
/// and `Clone`, and its plugin calls `add_message`.
#[derive(SystemParam)]
pub(crate) struct Emitter<'w, 's, E: Message> {
    messages: MessageWriter<'w, E>,
    commands: Commands<'w, 's>,
}

impl<E: Message + Clone + for<'a> Event<Trigger<'a>: Default>> Emitter<'_, '_, E> {
    pub(crate) fn emit(&mut self, event: E) {
        self.messages.write(event.clone());
        self.commands.trigger(event);
    }
}
