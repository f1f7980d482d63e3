//! Finds bones, and reports a missing one once.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::IkBone;
use crate::ErrorCause;
use crate::error::Errors;
use crate::scenes::Scenes;

/// A search gives up on a branch this deep. No real skeleton comes near it.
pub(super) const MAX_SEARCH_DEPTH: usize = 512;

/// Why nothing was solved.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Fault<'a> {
    /// The scene that should hold the bones is not there yet.
    Loading,
    Unnamed(&'a str),
    Cause(ErrorCause),
}

impl Fault<'_> {
    pub(super) const BONE: Self = Self::setup("a bone was despawned, or has no Transform");
    pub(super) const TARGET: Self = Self::setup("the target was despawned, or has no Transform");
    pub(super) const POLE: Self = Self::setup("the pole was despawned, or has no Transform");
    pub(super) const ORIENTATION: Self =
        Self::setup("the orientation's entity was despawned, or has no Transform");
    pub(super) const SHORT: Self =
        Self::setup("the chain has more bones than its tip has ancestors");

    pub(super) const fn setup(reason: &'static str) -> Self {
        Self::Cause(ErrorCause::Setup(reason))
    }
}

impl From<footwork::Error> for Fault<'_> {
    fn from(error: footwork::Error) -> Self {
        Self::Cause(error.into())
    }
}

/// The fault that has been reported and has not gone away.
#[derive(Clone, Debug, Default)]
pub(super) struct Reported(Option<Fault<'static>>);

impl Reported {
    /// Reports a missing entity once, and a refused value each time. Returns whether all is well.
    pub(super) fn note(
        &mut self,
        entity: Entity,
        outcome: Result<(), Fault>,
        errors: &mut Errors,
    ) -> bool {
        let known = match &outcome {
            Ok(()) | Err(Fault::Loading) => None,
            Err(Fault::Unnamed(_)) => Some(Fault::Unnamed("")),
            Err(Fault::Cause(cause)) => Some(Fault::Cause(cause.clone())),
        };
        let is_new = std::mem::replace(&mut self.0, known) != self.0;
        match outcome {
            Ok(()) => return true,
            Err(Fault::Unnamed(name)) if is_new => {
                errors.report(entity, ErrorCause::Asset(format!("no bone is named `{name}`")));
            }
            Err(Fault::Cause(cause)) if is_new || matches!(cause, ErrorCause::Refused(_)) => {
                errors.report(entity, cause);
            }
            Err(_) => {}
        }
        false
    }
}

#[derive(SystemParam)]
pub(super) struct Finder<'w, 's> {
    names: Query<'w, 's, &'static Name>,
    children: Query<'w, 's, &'static Children>,
    parents: Query<'w, 's, &'static ChildOf>,
    scenes: Scenes<'w, 's>,
}

impl Finder<'_, '_> {
    /// The entity that `bone` names for the component on `owner`. `last` is the last answer, which
    /// saves a search.
    pub(super) fn find<'a>(
        &self,
        owner: Entity,
        bone: &'a IkBone,
        last: &mut Option<Entity>,
    ) -> Result<Entity, Fault<'a>> {
        let name = match bone {
            IkBone::This => return Ok(owner),
            IkBone::Entity(entity) => return Ok(*entity),
            IkBone::Named(name) => name,
        };
        if let Some(entity) = last.filter(|&entity| self.is_named(entity, name)) {
            return Ok(entity);
        }
        // Once a bone has been found, do not fall back on a sibling skeleton's bone of the same
        // name.
        let wider = last.is_none() || !self.children.contains(owner);
        let parent = self.parents.get(owner).ok().map(ChildOf::parent).filter(|_| wider);
        for top in std::iter::once(owner).chain(parent) {
            let mut loading = false;
            if let Some(entity) = self.search(top, name, 0, &mut loading) {
                *last = Some(entity);
                return Ok(entity);
            } else if loading {
                return Err(Fault::Loading);
            }
        }
        Err(Fault::Unnamed(name))
    }

    fn is_named(&self, entity: Entity, name: &str) -> bool {
        self.names.get(entity).is_ok_and(|found| found.as_str() == name)
    }

    fn search(&self, top: Entity, name: &str, depth: usize, loading: &mut bool) -> Option<Entity> {
        if self.is_named(top, name) {
            return Some(top);
        }
        *loading |= self.scenes.is_loading(top);
        let children = self.children.get(top).ok().filter(|_| depth < MAX_SEARCH_DEPTH)?;
        children.iter().find_map(|child| self.search(child, name, depth + 1, loading))
    }
}
