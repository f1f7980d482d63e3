//! The Tower of Hanoi's node.

use footwork::hanoi::{
    Board, BoardConfig, Game, IllegalMove, Move, Part, PlaybackConfig, PlaybackEvent, Puzzle,
};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::classes::notify::Node3DNotification;
use godot::classes::{
    ArrayMesh, InputEvent, InputEventMouseButton, MeshInstance3D, StandardMaterial3D,
};
use godot::global::MouseButton;
use godot::obj::IndexEnum;
use godot::prelude::*;

use crate::convert::{FromCore, ToCore};
use crate::report::{Outcome, Reporter, check, is_editor, warnings};

/// At a speed of a million, a frame could otherwise hold more events than memory does.
const MAX_EVENTS_PER_FRAME: usize = 1 << 12;

/// A Tower of Hanoi that draws itself, solves itself, and can be played.
///
/// Changing `discs`, `pegs`, `board_scale` or `autoplay` starts a new game. Pegs are counted from 0.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
struct FootworkHanoiBoard {
    base: Base<Node3D>,
    /// How many discs.
    #[export(range = (1.0, 64.0, 1.0))]
    #[init(val = 5)]
    discs: u32,
    /// How many pegs.
    #[export(range = (3.0, 8.0, 1.0))]
    #[init(val = 3)]
    pegs: u32,
    /// Its size. At 1, five discs' board is about a metre long.
    #[export]
    #[init(val = 1.0)]
    board_scale: f32,
    /// Whether the solver starts by itself. If not, the board waits for the player.
    #[export]
    #[init(val = true)]
    autoplay: bool,
    /// Whether a click picks a peg. With the mouse captured, it picks what is in the middle of the view.
    #[export]
    playable: bool,
    /// How fast discs move, as a factor.
    #[export]
    #[init(val = 1.0)]
    speed: f32,

    /// The game, and the properties that it was made from.
    game: Option<(Game, (u32, u32, f32, bool))>,
    parts: Vec<(Part, Gd<MeshInstance3D>)>,
    events: Vec<PlaybackEvent>,
    faults: Reporter,
}

#[godot_api]
impl INode3D for FootworkHanoiBoard {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::READY => self.base_mut().set_process(true),
            Node3DNotification::PROCESS => {
                let dt =
                    if is_editor() { 0.0 } else { self.base().get_process_delta_time() as f32 };
                let (this, outcome) = (self.to_gd().upcast(), self.advance(dt));
                self.faults.conclude(this, outcome);
                self.emit_events();
            }
            _ => {}
        }
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        if let Ok(click) = event.try_cast::<InputEventMouseButton>()
            && self.playable
            && click.is_pressed()
            && click.get_button_index() == MouseButton::LEFT
            && self.base().is_visible_in_tree()
            && let Some(camera) = self.base().get_viewport().and_then(|it| it.get_camera_3d())
        {
            let spot = click.get_position();
            let peg = self.peg_at(camera.project_ray_origin(spot), camera.project_ray_normal(spot));
            if peg >= 0 {
                self.pick(peg);
            }
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(self.faults.last())
    }
}

#[godot_api]
impl FootworkHanoiBoard {
    /// A disc left its stack. Disc 0 is the smallest.
    #[signal]
    fn lifted(disc: i32, from: i32, to: i32);
    /// A disc came down on its new stack.
    #[signal]
    fn landed(disc: i32, from: i32, to: i32);
    /// The discs reached the goal.
    #[signal]
    fn solved();
    /// The rules forbid what the player tried.
    #[signal]
    fn refused(reason: GString);

    /// Selects a peg, or moves the selected peg's top disc to it. Returns whether that is allowed.
    #[func]
    fn pick(&mut self, peg: i32) -> bool {
        self.attempt(|game| game.pick(peg as usize).map(drop))
    }

    /// Moves a peg's top disc to another. Returns whether that is allowed.
    #[func]
    fn play(&mut self, from: i32, to: i32) -> bool {
        self.attempt(|game| game.play(from as usize, to as usize).map(drop))
    }

    /// Takes the last move back.
    #[func]
    fn undo(&mut self) {
        self.with(Game::undo);
    }

    /// Plays again the move that was taken back.
    #[func]
    fn redo(&mut self) {
        self.with(Game::redo);
    }

    /// The pegs that the best move goes from and to, or (-1, -1) if it is solved.
    #[func]
    fn hint(&mut self) -> Vector2i {
        self.with(Game::hint)
            .flatten()
            .map_or(-Vector2i::ONE, |it| Vector2i::new(it.from as i32, it.to as i32))
    }

    /// Lets the solver finish the game from where it is.
    #[func]
    fn solve(&mut self) {
        self.with(Game::solve);
    }

    /// Puts the discs back at the start, for the player.
    #[func]
    fn reset(&mut self) {
        self.with(Game::reset);
    }

    /// Whether the discs are at the goal.
    #[func]
    fn is_solved(&mut self) -> bool {
        self.with(|it| it.is_solved()).unwrap_or(false)
    }

    /// How many moves have been made.
    #[func]
    fn get_move_count(&mut self) -> i64 {
        self.with(|it| i64::try_from(it.move_count()).unwrap_or(i64::MAX)).unwrap_or(0)
    }

    /// The peg that a ray points at, or -1.
    #[func]
    fn peg_at(&mut self, origin: Vector3, direction: Vector3) -> i32 {
        let space = self.base().get_global_transform().core();
        let (origin, direction) = (
            space.inverse_transform_point(origin.core()),
            space.inverse_transform_vector(direction.core()),
        );
        let found = self
            .with(|it| it.playback().board().peg_at(it.playback().position(), origin, direction));
        found.and_then(|it| check(&self.base(), it)).flatten().map_or(-1, |peg| peg as i32)
    }

    fn with<T>(&mut self, call: impl FnOnce(&mut Game) -> T) -> Option<T> {
        // A refusal is reported by the next frame.
        _ = self.apply_properties();
        self.game.as_mut().map(|(game, _)| call(game))
    }

    fn attempt(&mut self, call: impl FnOnce(&mut Game) -> Result<(), IllegalMove>) -> bool {
        let outcome = self.with(call);
        if let Some(Err(why)) = outcome {
            self.signals().refused().emit(&GString::from(&why.to_string()));
        }
        outcome == Some(Ok(()))
    }

    fn apply_properties(&mut self) -> Outcome {
        let wanted = (self.discs, self.pegs, self.board_scale, self.autoplay);
        if self.game.as_ref().is_some_and(|it| it.1 == wanted) {
            return Ok(());
        }
        let (discs, pegs, config) =
            (self.discs as usize, self.pegs as usize, BoardConfig::default());
        let board = Board::new(
            config.with_discs(discs).with_pegs(pegs).with_scale(config.scale * self.board_scale),
        )?;
        let parts = board
            .parts()
            .map(|part| Ok((part, mesh(&board, part)?)))
            .collect::<Outcome<Vec<_>>>()?;
        let mut game = Game::new(board, Puzzle::tower(pegs, discs)?, PlaybackConfig::default())?;
        if self.autoplay {
            game.watch();
        }
        self.parts.drain(..).for_each(|(_, mut old)| old.queue_free());
        for (part, mesh) in parts {
            let mut instance = MeshInstance3D::new_alloc();
            instance.set_mesh(&mesh);
            // It is placed in each frame, and not in each tick.
            instance.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
            self.base_mut().add_child_ex(&instance).internal(InternalMode::BACK).done();
            self.parts.push((part, instance));
        }
        self.game = Some((game, wanted));
        Ok(())
    }

    fn advance(&mut self, dt: f32) -> Outcome {
        let applied = self.apply_properties();
        let Some((game, _)) = &mut self.game else { return applied };
        let paced = game.playback_mut().set_speed(self.speed);
        let events = game.advance(dt)?;
        let excess = events.size_hint().0.saturating_sub(MAX_EVENTS_PER_FRAME);
        self.events.extend(events.skip(excess).take(MAX_EVENTS_PER_FRAME));
        let selected = game.selected().and_then(|peg| game.position().top(peg)).map(Part::Disc);
        for (part, instance) in &mut self.parts {
            instance.set_transform(game.playback().pose(*part)?.godot());
            if let Some(material) = instance.get_active_material(0)
                && let Ok(mut material) = material.try_cast::<StandardMaterial3D>()
            {
                material.set_emission_energy_multiplier(if selected == Some(*part) {
                    1.0
                } else {
                    0.0
                });
            }
        }
        applied.and(Ok(paced?))
    }

    fn emit_events(&mut self) {
        let mut events = std::mem::take(&mut self.events);
        let numbers = |step: Move| (step.disc as i32, step.from as i32, step.to as i32);
        for event in events.drain(..) {
            match event {
                PlaybackEvent::Lifted(step) => self.signals().lifted().emit_tuple(numbers(step)),
                PlaybackEvent::Landed(step) => self.signals().landed().emit_tuple(numbers(step)),
                PlaybackEvent::Solved => self.signals().solved().emit(),
                _ => {}
            }
        }
        self.events = events;
    }
}

/// It glows in its own colour while it is selected.
fn mesh(board: &Board, part: Part) -> Outcome<Gd<ArrayMesh>> {
    let (data, [red, green, blue]) = (board.mesh(part)?, board.color(part)?);
    let vectors = |list: &[[f32; 3]]| {
        list.iter().map(|&it| Vector3::from_array(it)).collect::<PackedVector3Array>()
    };
    // Godot's front faces are clockwise.
    let indices: PackedInt32Array = data.indices.iter().rev().map(|&it| it as i32).collect();
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::ENUMERATOR_COUNT, &Variant::nil());
    arrays.set(ArrayType::VERTEX.to_index(), &vectors(&data.positions).to_variant());
    arrays.set(ArrayType::NORMAL.to_index(), &vectors(&data.normals).to_variant());
    arrays.set(ArrayType::INDEX.to_index(), &indices.to_variant());

    let (mut mesh, mut material) = (ArrayMesh::new_gd(), StandardMaterial3D::new_gd());
    let color = Color::from_rgba8(red, green, blue, u8::MAX);
    material.set_albedo(color);
    material.set_emission(color);
    material.set_feature(godot::classes::base_material_3d::Feature::EMISSION, true);
    mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
    mesh.surface_set_material(0, &material);
    Ok(mesh)
}
