//! The classic playback, through the C interface.

use anyhow::Result;
use footwork::Vec3;
use footwork_ffi::*;

use super::{Spec, Trace};
use crate::ffi::{Owned, get, ok};

pub(super) fn run(spec: &Spec, trace: &mut Trace) -> Result<()> {
    let config = FwkHanoiConfig { discs: spec.discs, scale: 1.0, ..Default::default() };
    let hanoi = Owned::new(fwk_hanoi_destroy, |id| {
        fwk_hanoi_create((&config).into(), InArray::NULL, InArray::NULL, id)
    })?;
    ok(fwk_hanoi_watch(hanoi.id))?;
    let place = |disc| {
        let pose = get(|pose| fwk_hanoi_get_pose(hanoi.id, FwkPart::Disc.into(), disc, pose))?;
        Ok(Vec3::from(pose.position).to_array())
    };
    spec.print(trace, |time| {
        ok(fwk_hanoi_seek(hanoi.id, time))?;
        (0..spec.discs).map(place).collect()
    })
}
