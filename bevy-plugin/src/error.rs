//! How a system says that it refused something.

use std::fmt;

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::emit::Emitter;

/// Something about an entity was refused, and the entity was left as it was. It is a message and
/// an event for observers, sent each time; the log gets it once however often it repeats.
#[derive(Message, EntityEvent, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FootworkError {
    /// The entity at fault.
    pub entity: Entity,
    /// What is wrong with it.
    pub cause: ErrorCause,
}

/// What is wrong with an entity.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ErrorCause {
    /// The core refused a value.
    Refused(footwork::Error),
    /// Its components do not fit together, for this reason.
    Setup(&'static str),
    /// An asset that it needs failed to load or cannot be used, for this reason.
    Asset(String),
}

impl From<footwork::Error> for ErrorCause {
    fn from(error: footwork::Error) -> Self {
        Self::Refused(error)
    }
}

impl fmt::Display for ErrorCause {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(error) => error.fmt(formatter),
            Self::Setup(reason) => formatter.write_str(reason),
            Self::Asset(reason) => formatter.write_str(reason),
        }
    }
}

impl fmt::Display for FootworkError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "entity {}: {}", self.entity, self.cause)
    }
}

impl std::error::Error for ErrorCause {}

impl std::error::Error for FootworkError {}

/// Where a system sends its errors.
#[derive(SystemParam)]
pub(crate) struct Errors<'w, 's> {
    emitter: Emitter<'w, 's, FootworkError>,
}

impl Errors<'_, '_> {
    pub(crate) fn report(&mut self, entity: Entity, cause: impl Into<ErrorCause>) {
        self.emitter.emit(FootworkError { entity, cause: cause.into() });
    }

    /// The value, or `None` once the error is reported.
    #[inline]
    pub(crate) fn check<T>(
        &mut self,
        entity: Entity,
        result: Result<T, impl Into<ErrorCause>>,
    ) -> Option<T> {
        result.map_err(|cause| self.report(entity, cause)).ok()
    }
}

pub(crate) fn register(app: &mut App) {
    app.add_message::<FootworkError>()
        .add_systems(Last, log_new_errors.run_if(on_message::<FootworkError>));
}

fn log_new_errors(
    mut errors: MessageReader<FootworkError>,
    mut logged: Local<EntityHashMap<Vec<ErrorCause>>>,
    names: Query<Option<&Name>>,
) {
    // A value that changes each tick would otherwise fill the log.
    const MOST_PER_ENTITY: usize = 8;

    logged.retain(|&entity, _| names.contains(entity));
    for error in errors.read() {
        let causes = logged.entry(error.entity).or_default();
        if causes.len() < MOST_PER_ENTITY && !causes.contains(&error.cause) {
            causes.push(error.cause.clone());
            match names.get(error.entity) {
                Ok(Some(name)) => error!("{name}, {error}"),
                _ => error!("{error}"),
            }
        }
    }
}
