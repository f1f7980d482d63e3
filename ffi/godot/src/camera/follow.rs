//! One frame of a camera.

use std::hash::{DefaultHasher, Hasher};
use std::rc::Rc;

use footwork::camera::{Camera, CameraConfig, Member, Mode, Target, View};
use footwork::collision::ColliderId;
use godot::classes::camera_3d::KeepAspect;
use godot::prelude::*;

use super::FootworkCamera;
use crate::character::FootworkCharacter;
use crate::convert::{FromCore, ToCore, alive, decompose, living};
use crate::input::FootworkInput;
use crate::level::Level;
use crate::report::Outcome;

#[derive(Default)]
pub struct State {
    level: Option<Rc<Level>>,
    /// The hash of the modes that the camera was last given.
    modes: Option<u64>,
    /// The `mode` property as it was last seen, and its index.
    mode: (GString, usize),
    /// The `fov` that the game set, and the one that a mode has put in its place.
    fov: Option<(f32, f32)>,
    /// The character that was followed, and its count of teleports.
    teleports: Option<(InstanceId, u32)>,
    is_inside: bool,
    hidden: Option<Gd<Node3D>>,
    ignored: Vec<ColliderId>,
    members: Vec<Member>,
}

impl State {
    pub fn leave(&mut self) {
        self.level = None;
        self.hide(None);
    }

    fn hide(&mut self, model: Option<Gd<Node3D>>) {
        let old = self.hidden.take().filter(Gd::is_instance_valid);
        if old != model {
            old.into_iter().for_each(|mut it| it.show());
            model.clone().into_iter().for_each(|mut it| it.hide());
        }
        self.hidden = model;
    }
}

impl FootworkCamera {
    /// None once its target has been freed.
    pub(super) fn followed(&self) -> Outcome<Option<Gd<Node3D>>> {
        if self.target.is_some() {
            return Ok(alive(&self.target));
        }
        Ok(Some(
            self.base()
                .get_parent_node_3d()
                .ok_or("it needs a target, or a Node3D as its parent")?,
        ))
    }

    pub(super) fn config(&self, fov: f32) -> CameraConfig {
        let size = self.base().get_viewport().map(|it| it.get_visible_rect().size);
        let mut config = CameraConfig::default();
        config.aspect =
            size.filter(|it| it.x > 0.0 && it.y > 0.0).map_or(config.aspect, |it| it.x / it.y);
        config.field_of_view = self.vertical_fov(fov.to_radians(), config.aspect);
        config
            .with_near(self.base().get_near())
            .with_layers(self.collision_mask)
            .with_avoid_characters(self.avoid_characters)
            .with_return_damping(self.return_damping)
            .with_relative_movement(self.relative_movement)
    }

    /// A camera that keeps its width has a horizontal `fov`. The inverse of `aspect` converts back.
    fn vertical_fov(&self, fov: f32, aspect: f32) -> f32 {
        match self.base().get_keep_aspect_mode() {
            KeepAspect::WIDTH => 2.0 * ((0.5 * fov).tan() / aspect).atan(),
            _ => fov,
        }
    }

    pub(super) fn listed_modes(&self) -> Outcome<Vec<Mode>> {
        let modes = self.modes.iter_shared().flatten().map(|it| it.bind().to_core());
        let modes: Vec<Mode> = modes.collect::<Outcome<_>>()?;
        Ok(if modes.is_empty() { Camera::default().modes().to_vec() } else { modes })
    }

    /// Gives the camera the modes as they now are. While they are refused, it keeps those that it had.
    pub(super) fn apply_modes(&mut self) -> Outcome {
        let mut hasher = DefaultHasher::new();
        self.modes.iter_shared().flatten().for_each(|it| it.bind().fingerprint(&mut hasher));
        if self.state.modes == Some(hasher.finish()) {
            return Ok(());
        }
        let fresh = Camera::new(*self.camera.config(), self.listed_modes()?)?;
        let names =
            |camera: &Camera| camera.modes().iter().map(|it| it.name.clone()).collect::<Vec<_>>();
        if names(&fresh) == names(&self.camera) {
            let changed = fresh
                .modes()
                .iter()
                .zip(self.camera.modes().to_vec())
                .filter(|(new, old)| *new != old);
            changed.into_iter().try_for_each(|(new, _)| self.camera.insert_mode(new.clone()))?;
        } else {
            let overrides: Vec<_> =
                self.camera.overrides().map(|(mode, rank)| (mode.clone(), rank)).collect();
            (self.camera, self.state.mode) = (fresh, Default::default());
            overrides
                .into_iter()
                .try_for_each(|(mode, rank)| self.camera.push_override(mode, rank))?;
        }
        self.state.modes = Some(hasher.finish());
        Ok(())
    }

    /// Takes in what the game has set. Whatever is refused stays as it was.
    fn apply_properties(&mut self) -> Outcome {
        let fov = self.base().get_fov();
        let own = self.state.fov.filter(|it| it.1 == fov).map_or(fov, |it| it.0);
        self.state.fov = Some((own, fov));
        let config = self.config(own);
        if *self.camera.config() != config {
            self.camera.set_config(config)?;
        }
        self.apply_modes()?;
        if self.mode != self.state.mode.0 && !self.mode.is_empty() {
            self.camera.set_mode(&self.mode.to_string())?;
            self.state.mode.0 = self.mode.clone();
        }
        self.state.members.clear();
        for mut member in living::<Node3D>(&self.members).filter(|it| it.is_inside_tree()) {
            let position = member.get_global_transform_interpolated().origin.core();
            self.state.members.push(Member::new(member.instance_id().to_i64() as u64, position));
        }
        Ok(self.camera.set_members(&self.state.members)?)
    }

    pub(super) fn update(&mut self) -> Outcome {
        let applied = self.apply_properties();
        // A camera whose target has gone stays where it is.
        let Some(node) = self.followed()?.filter(|it| it.is_inside_tree()) else { return applied };
        if self.state.level.is_none() {
            self.state.level = Level::of(&self.base().clone());
        }
        let Some(level) = self.state.level.clone() else { return applied };
        let (mirror, dt) = (level.current(), self.base().get_process_delta_time() as f32);
        self.state.ignored.clear();
        mirror.list_colliders(node.instance_id(), &mut self.state.ignored);
        let (target, model) = self.aim_at(node.clone());

        let this = self.to_gd();
        let children = (0..node.get_child_count()).filter_map(|at| node.get_child(at));
        let mut input = children.into_iter().find_map(|it| it.try_cast::<FootworkInput>().ok());
        let is_current = self.base().is_current();
        let view =
            self.camera.ignoring(
                self.state.ignored.iter().copied(),
                |camera| match &mut input {
                    // Only the camera that the player looks through may limit their look.
                    Some(input) if is_current => {
                        let mut input = input.bind_mut();
                        input.camera = Some(this);
                        camera.follow(&mirror.world, &target, &mut input.controls, dt)
                    }
                    _ => camera.update(&mirror.world, &target, dt),
                },
            )?;
        drop(mirror);
        self.show(&view, model.filter(|_| view.inside_target && self.hides_model && is_current));
        applied
    }

    /// The target, and its model if it is a character.
    fn aim_at(&mut self, mut node: Gd<Node3D>) -> (Target, Option<Gd<Node3D>>) {
        let (id, pose) =
            (node.instance_id(), decompose(node.get_global_transform_interpolated()).0);
        let plain = Target::from(pose).with_id(id.to_i64() as u64);
        let Ok(character) = node.try_cast::<FootworkCharacter>() else { return (plain, None) };
        let character = character.bind();
        let (state, core) = (&character.state, character.state.character.borrow());
        if self
            .state
            .teleports
            .replace((id, state.teleports))
            .is_some_and(|it| it.0 == id && it.1 != state.teleports)
        {
            self.camera.notify_teleport();
        }
        self.state.ignored.extend(state.ignored.iter().copied().chain(core.body()));
        let mut drawn = state.drawn(character.alpha());
        if !state.has_started() {
            (drawn.feet, drawn.eye) =
                (pose.position, pose.position + core.up() * core.config().eye_height);
        }
        let mut target = drawn.target(core.config()).with_id(plain.id);
        // The ticks lag the look, so a character that faces it has no rotation of its own to give.
        target.rotation = (!character.faces_look()).then_some(pose.rotation);
        (target, alive(&character.model))
    }

    fn show(&mut self, view: &View, hidden: Option<Gd<Node3D>>) {
        self.base_mut().set_global_transform(view.pose().godot());
        if let Some((own, shown)) = self.state.fov {
            let config = self.camera.config();
            let is_own = view.field_of_view == config.field_of_view;
            let fov = if is_own {
                own
            } else {
                self.vertical_fov(view.field_of_view, config.aspect.recip()).to_degrees()
            };
            if fov != shown {
                self.base_mut().set_fov(fov);
                self.state.fov = Some((own, self.base().get_fov()));
            }
        }
        self.state.hide(hidden);
        let name = &self.camera.mode().name;
        let index = self.camera.modes().iter().position(|it| it.name == *name).unwrap_or_default();
        if std::mem::replace(&mut self.state.mode.1, index) != index {
            let name = GString::from(name);
            (self.mode, self.state.mode.0) = (name.clone(), name.clone());
            self.signals().mode_changed().emit(&name);
        }
        if std::mem::replace(&mut self.state.is_inside, view.inside_target) != view.inside_target {
            self.signals().inside_target_changed().emit(view.inside_target);
        }
    }
}
