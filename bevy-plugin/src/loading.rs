//! Tells an asset that is on its way from one that will never come.

use std::time::Duration;

use bevy::asset::{LoadState, RecursiveDependencyLoadState, UntypedAssetId};
use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use crate::ErrorCause;

#[derive(SystemParam)]
pub(crate) struct Loading<'w, 's> {
    server: Option<Res<'w, AssetServer>>,
    time: Option<Res<'w, Time<Real>>>,
    /// For each asset that no loader is working on: when it was first missed, and last asked about.
    missed: Local<'s, HashMap<UntypedAssetId, [Duration; 2]>>,
}

impl Loading<'_, '_> {
    /// Why `asset` failed to load, if it has.
    fn failure(&self, asset: UntypedAssetId) -> Option<ErrorCause> {
        match self.server.as_ref()?.get_load_states(asset)? {
            (LoadState::Failed(error), ..) => Some(ErrorCause::Asset(error.to_string())),
            _ => None,
        }
    }

    /// Why to stop waiting for `asset`; ask in each frame of the wait. One that the server is not
    /// loading may be a handle that the game has yet to fill, so it gets `patience`.
    pub(crate) fn hopeless(
        &mut self,
        asset: UntypedAssetId,
        patience: Duration,
    ) -> Option<ErrorCause> {
        let states = self.server.as_ref().and_then(|server| server.get_load_states(asset));
        match states {
            Some((LoadState::Failed(_), ..)) => return self.failure(asset),
            Some((LoadState::Loading, ..) | (.., RecursiveDependencyLoadState::Loading)) => {
                return None;
            }
            _ if asset == AssetId::<Mesh>::default().untyped() => {
                return Some(ErrorCause::Setup("its mesh handle is the default one, and empty"));
            }
            _ => {}
        }
        let time = self.time.as_ref()?;
        let (now, last_frame) = (time.elapsed(), time.elapsed().saturating_sub(time.delta()));
        self.missed.retain(|_, [_, asked]| *asked >= last_frame);
        let [since, asked] = self.missed.entry(asset).or_insert([now; 2]);
        *asked = now;
        (now - *since >= patience).then(|| {
            let seconds = patience.as_secs_f32();
            ErrorCause::Asset(format!(
                "nothing is loading {asset}, and it has not come in {seconds} s"
            ))
        })
    }
}
