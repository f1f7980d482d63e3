//! Groups, lock-on, composition and bounds.

use footwork::camera::{Bounds, CameraConfig, Fit, Member, Mode, Tracking, View};
use footwork::input::Look;
use footwork::{Vec2, Vec3};

use crate::dice::Dice;
use crate::{DT, Stage, assert_near, degrees, largest, moved};

/// Where `point` is in the picture, from -1 to 1.
fn on_screen(view: &View, point: Vec3) -> Vec2 {
    let local = view.pose().inverse_transform_point(point);
    assert!(local.z < 0.0, "{point} is behind the camera");
    let half = view.orthographic_size.unwrap_or(-local.z * libm::tanf(0.5 * view.field_of_view));
    local.truncate() / half / Vec2::new(CameraConfig::default().aspect, 1.0)
}

/// How far out in the picture points on the member's sphere come.
fn reach(view: &View, member: &Member) -> f32 {
    let ways = (0..27).map(|n| Vec3::new((n % 3) as f32, (n / 3 % 3) as f32, (n / 9) as f32) - 1.0);
    let points = ways.map(|way| member.position + way.normalize_or_zero() * member.radius);
    points.map(|it| on_screen(view, it).abs().max_element()).max_by(f32::total_cmp).unwrap()
}

fn tracking(mode: Mode, fit: Fit) -> Mode {
    let footwork::camera::Rig::Tracking(rig) = mode.rig else { panic!("{mode:?}") };
    mode.with_rig(rig.with_fit(fit))
}

#[test]
fn two_to_eight_wandering_targets_stay_in_the_middle_of_the_view() {
    let fits = [Fit::Distance, Fit::FieldOfView(1.6), Fit::OrthographicSize(3.0)];
    let modes = [Mode::group(), Mode::side_on(), Mode::top_down()];
    for (count, case) in (2..=8).flat_map(|count| (0..3).map(move |case| (count, case))) {
        let mut dice = Dice::new(count as u8);
        let mode = tracking(modes[(count + case) % 3].clone(), fits[case]);
        let mut stage = Stage::new([mode.with_look_ahead(0.2).with_dead_zone(0.5)]);
        let new =
            |id| Member::new(id, Vec3::ZERO).with_radius(0.3 * id as f32).with_weight(id as f32);
        let mut members: Vec<_> = (1..=count as u64).map(new).collect();
        let (mut velocities, mut fullest) = (vec![Vec3::ZERO; count], 0.0);
        for _ in 0..600 {
            for (member, velocity) in members.iter_mut().zip(&mut velocities) {
                if dice.one_in(40) {
                    *velocity = dice.point([-9.0, -2.0, -9.0], [9.0, 2.0, 9.0]);
                }
                member.position = (member.position + *velocity * DT).clamp_length_max(20.0);
            }
            stage.target.position = members[0].position;
            stage.camera.set_members(&members).unwrap();
            let view = stage.step(DT);
            for reach in members.iter().map(|member| reach(&view, member)) {
                assert!(reach < 0.9001, "{count} by {:?}: {reach}", fits[case]);
                fullest = if reach > fullest { reach } else { fullest };
            }
        }
        assert!(fullest > 0.75, "{count} by {:?} only ever fill {fullest}", fits[case]);
    }
}

#[test]
fn each_fit_changes_only_its_own_measure() {
    let members = [-12.0, 12.0].map(|x| Member::new((x + 12.0) as u64, Vec3::new(x, 1.2, 0.0)));
    let [distance, lens, size] = [Fit::Distance, Fit::FieldOfView(2.0), Fit::OrthographicSize(1.0)]
        .map(|fit| {
            let rig = Tracking::default().with_look(Look::default()).with_fit(fit);
            let mut stage = Stage::new([Mode::group().with_rig(rig)]);
            stage.camera.set_members(&members).unwrap();
            stage.step(DT)
        });
    let usual = CameraConfig::default().field_of_view;
    assert!(distance.position.z > 15.0 && distance.field_of_view == usual);
    assert!(lens.position.distance(size.position) < 1e-3 && lens.field_of_view > 1.5);
    assert_near(size.position, [0.0, 1.2, 8.0], 1e-5);
    assert!((size.orthographic_size.unwrap() - 13.0 * 9.0 / 16.0 / 0.81).abs() < 1e-3);
    assert_eq!((distance.orthographic_size, lens.orthographic_size), (None, None));
}

#[test]
fn weights_draw_the_middle_and_a_member_comes_and_goes_smoothly() {
    let mut stage = Stage::new([Mode::side_on()]);
    let mut views = vec![stage.step(DT)];
    let heavy = Member::new(7, Vec3::new(20.0, 1.2, 0.0)).with_weight(3.0);
    for (members, x) in [(&[heavy][..], 15.0), (&[], 0.0)] {
        stage.camera.set_members(members).unwrap();
        views.extend(stage.walk(Vec3::ZERO, 4.0, 60.0));
        assert!((stage.camera.view().position.x - x).abs() < 0.01);
    }
    assert!(largest(&views, moved) < 0.7, "{}", largest(&views, moved));
}

#[test]
fn a_side_on_or_top_down_camera_keeps_its_heading() {
    for (mode, offset) in
        [(Mode::side_on(), [0.0, 1.2, 12.0]), (Mode::top_down(), [0.0, 16.2, 0.0])]
    {
        let mut stage = Stage::new([mode]);
        let rest = stage.step(DT);
        stage.face(2.0);
        stage.camera.set_look(Look::new(-1.0, 0.5)).unwrap();
        let views = stage.walk(Vec3::new(6.0, 0.0, 2.0), 1.0, 60.0);
        assert!(views.iter().all(|view| degrees(&rest, view) < 1e-3));
        assert_near(stage.settle().position - stage.target.position, offset, 1e-3);
    }
}

#[test]
fn a_lock_frames_both_and_switches_and_releases_smoothly() {
    let mut stage = Stage::new([Mode::lock_on()]);
    let mut views = vec![stage.step(DT)];
    for (id, place) in [[3.0, 1.0, -2.0], [-2.0, 6.0, 25.0], [0.0, 9.0, 0.0], [0.0, 1.0, -12.0]]
        .into_iter()
        .enumerate()
    {
        let enemy = Member::new(id as u64, place.into());
        stage.camera.set_members(&[enemy]).unwrap();
        for frame in 0..240 {
            stage.target.position.x += 2.0 * libm::cosf(frame as f32 * 0.05) * DT;
            stage.camera.set_look(Look::new(frame as f32, 0.0)).unwrap();
            let view = stage.step(DT);
            let player = Member::new(0, stage.target.position + Vec3::Y);
            assert!(reach(&view, &player) < 0.9 && (frame < 60 || reach(&view, &enemy) < 0.9001));
            views.push(view);
        }
    }
    let locked = stage.camera.look();
    let toward = Look::along(Vec3::NEG_Z * 12.0 - stage.target.position).unwrap();
    assert!((locked.yaw - toward.yaw - 0.2).abs() < 0.05, "{locked:?}");
    stage.camera.set_members(&[]).unwrap();
    views.extend(stage.walk(Vec3::ZERO, 2.0, 60.0));
    assert_eq!(stage.camera.look(), locked);
    assert!(
        largest(&views, degrees) < 6.0 && largest(&views, moved) < 1.5,
        "{}",
        largest(&views, moved)
    );

    stage.camera.set_look(Look::new(1.0, 0.0)).unwrap();
    assert_near(stage.step(DT).forward(), Look::new(1.0, 0.0).forward(), 1e-5);
}

#[test]
fn the_focus_sits_at_its_place_on_screen_even_when_a_wall_pulls_in() {
    let spot = Vec2::new(-0.4, 0.3);
    for mode in [Mode::chase(), Mode::orbit(), Mode::lock_on(), Mode::side_on(), Mode::group()] {
        let focus = Vec3::Y * mode.look_height;
        let mut stage = Stage::new([mode.with_screen_position(spot)]);
        for _ in 0..2 {
            let view = stage.settle();
            let name = &stage.camera.mode().name;
            assert!(
                on_screen(&view, focus).distance(spot) < 1e-3,
                "{name}: {}",
                on_screen(&view, focus)
            );
            assert!(footwork::math::quat::rotate(view.rotation, Vec3::X).y.abs() < 1e-5);
            stage.add_box([0.0, 0.0, 3.5], [30.0, 30.0, 0.5]);
        }
        assert!(stage.camera.view().obstructed);
    }
}

#[test]
fn the_camera_stays_within_its_bounds_and_a_chase_goes_on_looking() {
    let bounds = Bounds { min: Vec3::new(-3.0, 0.0, -50.0), max: Vec3::new(3.0, 3.0, 50.0) };
    for (mode, turns) in [(Mode::side_on(), false), (Mode::chase(), true)] {
        let mut stage = Stage::new([mode.with_bounds(Some(bounds))]);
        stage.camera.shake(Default::default()).unwrap();
        let views = stage.walk(Vec3::X * 5.0, 2.0, 60.0);
        assert!(views.iter().all(|view| view.position.x < 3.0001 && view.position.y < 3.0001));
        let aside = on_screen(&views[119], Vec3::new(10.0, 1.2, 0.0)).length();
        assert_eq!(aside < 1e-3, turns, "{aside}");
    }
}
