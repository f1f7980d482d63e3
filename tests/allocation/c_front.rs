//! A frame through the C interface, refusals included.

use std::ffi::c_void;

use allocation_counter::measure;
use footwork::Vec3;
use footwork_ffi::*;
use footwork_tests::ffi::{filled, get, ok};

#[test]
fn a_frame_through_c_does_not_allocate() -> anyhow::Result<()> {
    let world = get(|id| fwk_world_create(id))?;
    let plane = get(|id| fwk_shape_create_plane(id))?;
    let floor = get(|id| fwk_world_add(world, plane, In::NULL, id))?;
    let (config, tuning) = (FwkCharacterConfig::default(), FwkInputConfig::default());
    let hero = get(|id| fwk_character_create((&config).into(), FwkVec3::default(), id))?;
    let controls = get(|id| fwk_controls_create((&tuning).into(), id))?;
    ok(fwk_character_add_body(hero, world, 1, Out::NULL))?;

    let (crowd, mut bytes) = ([hero], [0; 1024]);
    let mut frame = |height: f32| -> anyhow::Result<()> {
        ok(fwk_controls_update(controls, 0.01))?;
        let intents = [filled(|intent, size| fwk_controls_take_intent(controls, intent, size))?];
        ok(fwk_world_move_to(world, floor, footwork::Pose::at(Vec3::Y * height).into()))?;
        // SAFETY: each count is its array's length, or what was just written to it.
        unsafe {
            let (crowd, intents) = (InArray::new(&crowd), InArray::new(&intents));
            let (feet, statuses) = (OutArray::NULL, OutArray::NULL);
            ok(fwk_character_step_many(crowd, 1, world, intents, 0.01, feet, statuses))?;
            ok(fwk_character_update_bodies(crowd, 1, world))?;
            let count = get(|it| fwk_world_save(world, OutArray::new(&mut bytes), 1024, it))?;
            ok(fwk_world_restore(world, InArray::new(&bytes), count))?;
            let count = get(|it| fwk_character_save(hero, OutArray::new(&mut bytes), 1024, it))?;
            ok(fwk_character_restore(hero, InArray::new(&bytes), count))?;
        }
        assert_eq!(fwk_controls_update(controls, f32::NAN), FwkStatus::NotFinite);
        Ok(())
    };
    // A world's first snapshot sizes the buffer that later ones reuse.
    frame(0.0)?;
    let frames = measure(|| (1..100).for_each(|tick| frame(tick as f32 * 0.01).unwrap()));
    assert_eq!(frames.count_total, 0);
    let feet = filled(|info, size| fwk_character_get_info(hero, info, size))?.feet;
    assert!((feet.y - 0.99).abs() < 0.02, "{feet:?}");
    Ok(())
}

extern "C" fn hop(_: *mut c_void, mover: FwkMoverId, intent: *const FwkIntent, dt: f32) {
    // SAFETY: the library passes an intent that lasts for this call.
    let intent = FwkIntent { jump: true.into(), ..unsafe { *intent } };
    // A refusal fails the step.
    let _ = fwk_mover_emit(mover, 1);
    let _ = fwk_mover_hand_over(mover, FwkMovementMode::Walk.into(), (&intent).into(), dt);
}

extern "C" fn reenter(_: *mut c_void, _: FwkMoverId, _: *const FwkIntent, _: f32) {
    let _ = fwk_world_destroy(FwkWorldId::default());
}

#[test]
fn a_games_mode_and_its_moves_do_not_allocate() -> anyhow::Result<()> {
    let world = get(|id| fwk_world_create(id))?;
    let plane = get(|id| fwk_shape_create_plane(id))?;
    get(|id| fwk_world_add(world, plane, In::NULL, id))?;
    let (config, intent) = (FwkCharacterConfig::default(), FwkIntent::default());
    let hero = get(|id| fwk_character_create((&config).into(), FwkVec3::default(), id))?;
    let dash = FwkTimedMove { displacement: Vec3::X.into(), duration: 0.01, ..Default::default() };
    let step = |tick: FwkMovementFn| {
        let movement = FwkMovement { tick: Callback(Some(tick)), user: std::ptr::null_mut() };
        fwk_character_step_with(hero, world, movement, (&intent).into(), 0.01)
    };

    let (mut events, size) =
        ([FwkCharacterEventInfo::default(); 4], size_of::<FwkCharacterEventInfo>());
    let mut frame = || -> anyhow::Result<()> {
        ok(fwk_character_start_move(hero, (&dash).into()))?;
        assert_eq!(step(reenter), FwkStatus::Busy);
        ok(step(hop))?;
        // SAFETY: the capacity is the array's length.
        let events = unsafe { OutArray::new(&mut events) };
        assert!(get(|it| fwk_character_get_event_infos(hero, events, 4, size as u32, it))? >= 2);
        Ok(())
    };
    assert_eq!(measure(|| (0..100).for_each(|_| frame().unwrap())).count_total, 0);
    let feet = filled(|info, size| fwk_character_get_info(hero, info, size))?.feet;
    assert!((feet.x - 100.0).abs() < 0.01, "{feet:?}");
    Ok(())
}
