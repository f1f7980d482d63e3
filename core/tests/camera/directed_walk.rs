//! 100,000 frames among obstacles, with every rig, override and blend.

use std::f32::consts::E;

use footwork::animation::Path;
use footwork::camera::{
    Bounds, Camera, CameraConfig, Fit, Member, Mode, Placed, Target, Tracking, View,
};
use footwork::collision::World;
use footwork::input::Look;
use footwork::math::quat;
use footwork::{Pose, Vec2, Vec3};

use crate::clutter::{Block, furnish, near_corners};
use crate::dice::Dice;
use crate::{DT, degrees};

const EYE: Vec3 = Vec3::new(0.0, 1.6, 0.0);
/// Booms are measured from the eye, and start up to this far from it.
const BOOM_OFFSET: f32 = 0.6;

#[derive(Clone, Copy, Default)]
struct Walker {
    feet: Vec3,
    yaw: f32,
    spin: f32,
}

impl Walker {
    fn walk(&mut self, dice: &mut Dice, blocks: &[Block]) {
        let next = self.feet + Look::new(self.yaw, 0.0).forward() * (5.0 * DT);
        if blocks.iter().all(|block| block.distance(next + EYE) > 0.3) && next.length() < 20.0 {
            self.feet = next;
        } else {
            self.spin = 6.0;
        }
        if dice.one_in(30) {
            self.spin = dice.between(-6.0, 6.0);
        }
        self.yaw += self.spin * DT;
    }
}

fn every_rig(pulls_in: bool) -> Vec<Mode> {
    let ring = [[14.0, 3.0, 0.0], [0.0, 6.0, 14.0], [-14.0, 2.0, 0.0], [0.0, 5.0, -14.0]];
    let post =
        Placed::default().with_pose(Pose::new(Vec3::new(4.0, 5.0, 4.0), quat::from_yaw(1.0)));
    let bounds = Bounds { min: Vec3::new(-15.0, 0.0, -15.0), max: Vec3::splat(15.0) };
    let modes = [
        Mode::first_person(),
        Mode::shoulder(),
        Mode::orbit().with_screen_position(Vec2::new(0.3, -0.2)),
        Mode::close().with_screen_position(Vec2::new(-0.3, 0.0)),
        Mode::wide().with_bounds(Some(bounds)),
        Mode::cockpit(),
        Mode::turret(),
        Mode::rail(Path::catmull_rom(&ring.map(Vec3::from), true).unwrap()),
        Mode::lock_on(),
        Mode::side_on(),
        Mode::top_down(),
        Mode::group().with_rig(Tracking::default().with_fit(Fit::FieldOfView(1.6))),
        Mode::fixed(post.pose),
        Mode::new("watch", post.with_watches_target(true)).with_blend_time(0.7),
        Mode::new("own", Placed::default()).with_damping(5.0).with_look_damping(5.0),
    ];
    modes.map(|mode| mode.with_pulls_in(pulls_in)).into()
}

/// Sometimes switches, mixes, pushes or pops. Returns whether that was a cut.
fn direct(cameras: &mut [Camera; 2], modes: &[Mode], dice: &mut Dice) -> bool {
    let [mode, other] = [(); 2].map(|()| &modes[dice.between(0.0, modes.len() as f32) as usize]);
    let (cue, priority) = (dice.between(0.0, 300.0) as u32, dice.between(0.0, 3.0) as i32);
    let before = cameras[0].active_mode().clone();
    for camera in &mut *cameras {
        let oldest = camera.overrides().next().map(|(mode, _)| mode.name.clone());
        match (cue, oldest) {
            (0 | 1, _) => camera.set_mode(&mode.name),
            (2, _) => camera.set_blend(&[(&mode.name, 2.0), (&other.name, 1.0)]),
            (3, _) if camera.overrides().count() < 4 => {
                camera.push_override(mode.clone(), priority)
            }
            (4 | 5, Some(name)) => camera.pop_override(&name),
            _ => Ok(()),
        }
        .unwrap();
    }
    let after = cameras[0].active_mode();
    cue < 6 && (before.blend_time == 0.0 || after.blend_time == 0.0 || mode.blend_time == 0.0)
}

fn walk(seed: u8, pulls_in: bool) {
    let (mut dice, mut world, open) = (Dice::new(seed), World::new(), World::new());
    let blocks = furnish(&mut world, &mut dice, Vec3::ZERO);
    let (config, modes) = (CameraConfig::default(), every_rig(pulls_in));
    // The second has nothing in its way, and shows what the rigs ask for.
    let mut cameras = [(); 2].map(|()| Camera::new(config, modes.clone()).unwrap());
    let (mut walkers, mut followed, mut count) = ([Walker::default(); 4], 0, 1);
    let (mut last, mut spin, mut obstructed) = (None::<([View; 2], Vec3)>, Vec3::ZERO, 0);
    let mut longest = 0.0_f32;
    for frame in 0..100_000 {
        walkers.iter_mut().for_each(|walker| walker.walk(&mut dice, &blocks));
        let is_cut = direct(&mut cameras, &modes, &mut dice);
        if dice.one_in(60) {
            spin = dice.point([-1.0, -0.5, 0.0], [1.0, 0.5, 0.0]) * f32::from(dice.one_in(2));
        }
        if dice.one_in(200) {
            count = dice.between(0.0, 4.0) as usize;
        }
        followed = (followed + usize::from(dice.one_in(500))) % 4;
        let Walker { feet, yaw, .. } = walkers[followed];
        let target = Target::at(feet).with_eye(feet + EYE).with_rotation(quat::from_yaw(yaw));
        let others = (1..=count).map(|step| (followed + step) % 4);
        let members: Vec<_> =
            others.map(|it| Member::new(it as u64, walkers[it].feet + EYE)).collect();
        let circling = quat::from_yaw_pitch(frame as f32 * 0.02, -0.3);
        let own = Pose::new(feet + quat::rotate(circling, Vec3::Z * 6.0), circling);
        let views = [(0, &world), (1, &open)].map(|(index, world)| {
            let camera: &mut Camera = &mut cameras[index];
            let Look { yaw, pitch } = camera.look();
            camera.set_look(Look::new(yaw + spin.x * DT, pitch + spin.y * DT)).unwrap();
            camera.set_members(&members).unwrap();
            camera.set_pose("own", own).unwrap();
            camera.update(world, &target.with_id(followed as u64), DT).unwrap()
        });
        let [view, free] = views;
        obstructed += u32::from(view.obstructed);

        // A mesh has no inside, so a camera that may cross walls can be within one.
        let crosses = !pulls_in || cameras[0].target_blend() < 1.0;
        let corner = near_corners(&view, config.aspect)[0].distance(view.position);
        for (index, block) in blocks.iter().enumerate() {
            let gap = block.distance(view.position);
            let gap = if crosses && index % 3 == 0 { gap.abs() } else { gap };
            assert!(gap > corner, "frame {frame}: {gap} clear in {view:?}");
        }

        let eye = feet + EYE;
        let Some(([before, free_before], last_eye)) =
            last.replace((views, eye)).filter(|_| !is_cut)
        else {
            continue;
        };
        let turn = degrees(&before, &view);
        assert!(turn < 10.0, "frame {frame}: turned {turn}°");

        let [was, free_was] = [before, free_before].map(|it| it.position - last_eye);
        let [is, free_is] = [view, free].map(|it| it.position - eye);
        let swing = (is.normalize_or_zero() - was.normalize_or_zero()).length();
        // A spring's top speed, across the longest boom that it may still be making for.
        longest = libm::fmaxf(free_is.length(), longest * (1.0 - DT));
        let spring = config.return_damping * DT * longest / E;
        // The rig's own growth and a rise over the ground are at once.
        let allowed = spring
            + libm::fmaxf(free_is.length() - free_was.length(), 0.0)
            + libm::fmaxf(is.y - was.y, 0.0)
            + BOOM_OFFSET * swing;
        let growth = is.length() - was.length();
        assert!(crosses || growth < allowed + 0.01, "frame {frame}: grew {growth}, not {allowed}");
    }
    assert!(
        obstructed > if pulls_in { 30_000 } else { 1000 },
        "{obstructed} frames met an obstacle"
    );
}

#[test]
fn the_camera_neither_clips_nor_pops_nor_spins() {
    walk(3, true);
}

#[test]
fn a_camera_that_does_not_pull_in_neither_clips_nor_spins() {
    walk(4, false);
}
