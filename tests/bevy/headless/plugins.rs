//! The plugin group as a whole.

use bevy::prelude::*;
use bevy_footwork::prelude::*;

use crate::common::*;

#[test]
fn a_games_ui_can_be_laid_out_after_the_cameras() {
    let mut app = app_with(TICK, |app| {
        // As Bevy's UI orders it.
        let layout = bevy::ui::UiSystems::Layout;
        app.configure_sets(PostUpdate, layout.clone().before(bevy::asset::AssetEventSystems))
            .add_systems(PostUpdate, (|| {}).in_set(bevy::asset::AssetEventSystems))
            .add_systems(PostUpdate, (|| {}).after(FootworkSystems::Cameras).before(layout));
    });
    assert_eq!(update(&mut app), Ok(()));
}

#[test]
fn the_sets_run_in_their_documented_order() {
    use FootworkSystems::*;

    #[derive(Resource, Default)]
    struct Ran(Vec<FootworkSystems>);

    let note = |set| (move |mut ran: ResMut<Ran>| ran.0.push(set)).in_set(set);
    let mut app = app_with(TICK, |app| {
        app.init_resource::<Ran>()
            .add_systems(PostUpdate, (note(Cameras), note(Kinematics)))
            .add_systems(Update, note(Animation))
            .add_systems(FixedPostUpdate, (note(Characters), note(Colliders), note(Intent)))
            .add_systems(RunFixedMainLoop, (note(Interpolation), note(Input)));
    });
    app.insert_resource(Ran::default());
    run(&mut app, 1);
    assert_eq!(
        app.world().resource::<Ran>().0,
        [Input, Intent, Colliders, Characters, Interpolation, Animation, Kinematics, Cameras]
    );
}
