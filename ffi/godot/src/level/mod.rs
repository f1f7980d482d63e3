//! A scene's collision as a Footwork world, which its characters, cameras and feet share.

mod body;
mod grid;
mod material;
mod mesh_body;
mod mirror;
mod piece;
mod shapes;
mod source;

use std::cell::{Cell, Ref, RefCell};
use std::rc::{Rc, Weak};

use footwork::character::Character;
use footwork::collision::ColliderId;
use godot::classes::Engine;
use godot::prelude::*;
pub use material::VolumeKind;
pub use mirror::Mirror;

use crate::watch::Connection;

thread_local! {
    /// One for each `World3D` that is in use.
    static LEVELS: RefCell<Vec<Weak<Level>>> = const { RefCell::new(Vec::new()) };
}

/// It lives for as long as a node uses it. Only [`sync`](Self::sync) changes its world, so a script
/// that runs during a step may add and free nodes.
pub struct Level {
    world_3d: InstanceId,
    mirror: RefCell<Mirror>,
    /// Nodes that came, went or were moved by hand, since the last tick.
    news: Rc<RefCell<Vec<InstanceId>>>,
    members: RefCell<Vec<(Weak<Member>, Option<ColliderId>)>>,
    tick: Cell<Option<u64>>,
    /// Looking a singleton up takes as long as a step.
    engine: Gd<Engine>,
    _connections: [Connection; 2],
}

/// A character in a level. Its body goes when this is dropped.
pub struct Member {
    pub node: InstanceId,
    pub character: Rc<RefCell<Character>>,
    pub layers: Cell<u32>,
}

impl Level {
    /// That of a node in the tree.
    pub fn of(node: &Node3D) -> Option<Rc<Self>> {
        let world_3d = node.is_inside_tree().then(|| node.get_world_3d())??.instance_id();
        LEVELS.with_borrow_mut(|levels| {
            levels.retain(|level| level.strong_count() > 0);
            let known = levels.iter().filter_map(Weak::upgrade).find(|it| it.world_3d == world_3d);
            known.or_else(|| {
                let level = Rc::new(Self::new(world_3d, &node.get_tree())?);
                levels.push(Rc::downgrade(&level));
                Some(level)
            })
        })
    }

    fn new(world_3d: InstanceId, tree: &Gd<SceneTree>) -> Option<Self> {
        let news = Rc::new(RefCell::new(Vec::new()));
        note_all(&tree.get_root()?.upcast(), &mut news.borrow_mut());
        let _connections = ["node_added", "node_removed"].map(|signal| {
            let news = news.clone();
            Connection::new(tree, signal, move |arguments| {
                let node = arguments.first().and_then(|it| it.try_to::<Gd<Node>>().ok());
                news.borrow_mut().extend(node.and_then(source::concerned));
            })
        });
        let (mirror, members, tick) = Default::default();
        Some(Self {
            world_3d,
            mirror,
            news,
            members,
            tick,
            engine: Engine::singleton(),
            _connections,
        })
    }

    pub fn join(&self, member: &Rc<Member>) {
        self.members.borrow_mut().push((Rc::downgrade(member), None));
    }

    /// The world as of this physics tick.
    pub fn current(&self) -> Ref<'_, Mirror> {
        let tick = Some(self.engine.get_physics_frames());
        if self.tick.replace(tick) != tick {
            self.sync();
        }
        self.mirror.borrow()
    }

    /// The physics frame of the last [`current`](Self::current).
    pub fn tick(&self) -> u64 {
        self.tick.get().unwrap_or_default()
    }

    /// The world as it was when last it was asked for.
    pub fn last(&self) -> Ref<'_, Mirror> {
        self.mirror.borrow()
    }

    /// Characters see one another as the last tick left them, so the order of their steps cannot
    /// matter. Then what they stand on moves.
    fn sync(&self) {
        let mut mirror = self.mirror.borrow_mut();
        self.members.borrow_mut().retain_mut(|(member, body)| mirror.update_member(member, body));
        let mut at = 0;
        // Reading a node can run a script, which can add more.
        while let Some(node) = { self.news.borrow().get(at).copied() } {
            mirror.reconsider(node, self.world_3d);
            at += 1;
        }
        self.news.borrow_mut().clear();
        mirror.poll();
    }
}

fn note_all(node: &Gd<Node>, news: &mut Vec<InstanceId>) {
    news.extend(source::concerned(node.clone()));
    for child in node.get_children_ex().include_internal(true).done().iter_shared() {
        note_all(&child, news);
    }
}

/// What concerns all of Footwork's nodes.
#[derive(GodotClass)]
#[class(no_init, base = Object)]
struct Footwork;

#[godot_api]
impl Footwork {
    /// Reads the collision of a node and of all below it anew, before the next tick. Call it after
    /// placing a platform somewhere else, so that it does not sweep its way there, and after
    /// changing cells of a `GridMap` that no character is near.
    #[func]
    fn refresh(node: Gd<Node>) {
        LEVELS.with_borrow(|levels| {
            for level in levels.iter().filter_map(Weak::upgrade) {
                note_all(&node, &mut level.news.borrow_mut());
            }
        });
    }
}
