//! The world as one step sees it: in the character's own space, by the fastest way there is.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::tolerances::{MAX_MOVING, MAX_PUSHES};
use crate::character::config::Tuning;
use crate::character::report::MAX_TRIGGERS;
use crate::character::state::{CharacterState, MAX_IGNORED};
use crate::collision::{
    Aabb, Candidates, Capsule, Cast, Collider, ColliderId, ColliderKind, Collision, Filter,
    Frontier, Hit, Nearby, Ray, Space, Sweep, Touch, Upright, World, plane_sweep,
};
use crate::error::{Error, Result};
use crate::math::{self, quat};

/// The body, the game's list, and the most that a query leaves out for the moment.
const MAX_LEFT_OUT: usize = 1 + MAX_IGNORED + MAX_MOVING + 1 + MAX_PUSHES + 2 * MAX_TRIGGERS;

pub(super) type Ignored = ArrayVec<ColliderId, MAX_LEFT_OUT>;

/// How far outside the swept capsule a host's point may be, in radii.
const HOST_POINT_RADII: f32 = 0.1;

/// A place on a collider.
#[derive(Clone, Copy, Debug)]
pub(super) struct Surface {
    pub(super) touch: Touch,
    pub(super) collider: ColliderId,
}

impl From<(Touch, ColliderId)> for Surface {
    #[inline]
    fn from((touch, collider): (Touch, ColliderId)) -> Self {
        Self { touch, collider }
    }
}

pub(super) struct Scene<'a> {
    pub(super) source: &'a dyn Collision,
    pub(super) world: Option<&'a World>,
    pub(super) space: Space,
    pub(super) layers: u32,
    pub(super) body: Option<ColliderId>,
    /// The least upward part of the normal of a one-way deck's top.
    pub(super) min_normal_y: f32,
    /// False while it drops through one.
    pub(super) meets_decks: bool,
    /// False while it is in a pile.
    pub(super) meets_characters: bool,
    /// The Y of the config's floor.
    pub(super) floor: Option<f32>,
    /// The first impossible answer from the host or argument from the mode, which fails the step at its end.
    pub(super) fault: Option<Error>,
    /// The body and the game's list, and after them whatever is left out for the moment.
    pub(super) ignored: &'a mut Ignored,
    always_ignored: usize,
    nearby: &'a mut Nearby,
    frontier: &'a mut Frontier,
    /// The region that `nearby` holds, while the fast path is open.
    gathered: Option<Aabb>,
    /// How much more than was asked for is gathered when a query leaves that region.
    slack: f32,
}

impl<'a> Scene<'a> {
    /// Every query leaves out what `ignored` holds now.
    #[inline(always)]
    pub(super) fn new(
        source: &'a dyn Collision,
        state: &CharacterState,
        tuning: &Tuning,
        body: Option<ColliderId>,
        (nearby, frontier): (&'a mut Nearby, &'a mut Frontier),
        ignored: &'a mut Ignored,
    ) -> Self {
        let height = |floor: f32| floor - quat::rotate(quat::inverse(state.frame), state.feet).y;
        Self {
            source,
            world: source.as_world(),
            space: Space::new(state.feet, state.frame),
            layers: tuning.config.layers,
            min_normal_y: tuning.min_normal_y,
            meets_decks: true,
            meets_characters: true,
            body,
            floor: tuning.config.floor_height.map(height),
            fault: None,
            always_ignored: ignored.len(),
            ignored,
            nearby,
            frontier,
            gathered: None,
            slack: 0.0,
        }
    }

    #[inline]
    pub(super) fn filter(&self) -> Filter<'_> {
        self.narrowed(Filter::default()).with_ignore(self.ignored)
    }

    /// What the character meets of the kinds that `wanted` sees.
    #[inline]
    fn narrowed<'f>(&self, wanted: Filter<'f>) -> Filter<'f> {
        wanted.with_layers(self.layers).with_characters(wanted.characters & self.meets_characters)
    }

    /// Leaves `colliders` out of every query too, until this is called again.
    pub(super) fn ignore(&mut self, colliders: impl IntoIterator<Item = ColliderId>) {
        self.gathered = None;
        self.ignored.truncate(self.always_ignored);
        self.ignored.extend(colliders);
    }

    /// Adds to what [`Self::ignore`] leaves out. Returns false if there is no space.
    pub(super) fn ignore_also(&mut self, collider: ColliderId) -> bool {
        self.gathered = None;
        self.ignored.try_push(collider).is_ok()
    }

    /// Opens the fast path, if there is one, for queries in and around `region`.
    #[inline(never)]
    pub(super) fn gather(&mut self, region: Aabb, inside: Vec3, slack: f32) {
        let filter = self.narrowed(Filter::default()).with_ignore(self.ignored);
        let gather =
            |world| self.nearby.gather(world, &self.space, region, inside, &filter, self.frontier);
        (self.gathered, self.slack) = (self.world.is_some_and(gather).then_some(region), slack);
    }

    /// Whether the fast path can answer a query that starts at `start` and stays in `region`.
    #[inline]
    fn covers(&mut self, region: Aabb, start: Vec3) -> bool {
        if self.gathered.is_some_and(|gathered| !gathered.contains(&region)) {
            self.gather(region.inflated(self.slack), start, self.slack);
        }
        self.gathered.is_some()
    }

    /// True only if the fast path can tell at a glance that `cast` meets nothing.
    #[inline(always)]
    pub(super) fn is_clear(&self, cast: &Cast) -> bool {
        let region = cast.bounds();
        self.nearby(region).is_some_and(|nearby| nearby.is_clear(cast, region))
    }

    /// See [`Nearby::expect_ground`].
    #[inline(always)]
    pub(super) fn expect_ground(&mut self, normal: Vec3) {
        self.nearby.expect_ground(normal);
    }

    /// The fast path, if it holds `region` and nothing else can be met there.
    #[inline(always)]
    pub(super) fn nearby(&self, region: Aabb) -> Option<&Nearby> {
        let holds = self.gathered.is_some_and(|gathered| gathered.contains(&region));
        (holds && self.floor.is_none()).then_some(self.nearby)
    }

    pub(super) fn sweep(&mut self, cast: &Cast) -> Option<Surface> {
        let mut found = if self.covers(cast.bounds(), cast.body.base) {
            self.nearby.sweep(cast).map(Surface::from)
        } else {
            self.cast_kinds(cast, Filter::default())
        };
        if self.may_have_materials() {
            found = self.past_decks(found, cast, Filter::default());
        }
        self.or_floor(found, cast)
    }

    /// The first collider that `cast` meets among the kinds that `wanted` sees, off the fast path.
    /// A cast with no radius is a ray.
    pub(super) fn cast_kinds(&mut self, cast: &Cast, wanted: Filter) -> Option<Surface> {
        let filter = self.narrowed(wanted).with_ignore(self.ignored);
        let (space, is_ray) = (&self.space, cast.body.radius == 0.0);
        let Cast { body, direction, reach: max_distance } = *cast;
        let hit = match self.world {
            Some(world) if is_ray => {
                return world
                    .cast_ray_in(
                        space,
                        body.base,
                        direction,
                        max_distance,
                        Candidates::Filtered(&filter),
                    )
                    .map(Surface::from);
            }
            Some(world) => {
                return world
                    .sweep_in(space, cast, Candidates::Filtered(&filter))
                    .map(Surface::from);
            }
            None if is_ray => {
                let (origin, direction) =
                    (space.point_to_world(body.base), space.turn.apply(direction));
                self.source.cast_ray(&Ray { origin, direction, max_distance }, &filter)
            }
            None => {
                let (capsule, direction) = (self.capsule(&body), space.turn.apply(direction));
                self.source.sweep(&Sweep { capsule, direction, max_distance }, &filter)
            }
        };
        self.accept(hit, cast)
    }

    /// Where `cast` meets one collider, whatever else is in the way.
    pub(super) fn sweep_one(
        &mut self,
        collider: ColliderId,
        kind: ColliderKind,
        cast: &Cast,
    ) -> Option<Touch> {
        if self.ignored.contains(&collider) {
            return None;
        }
        if let Some(world) = self.world {
            let entry = world.entry(collider).ok().filter(|it| it.collider.kind == kind)?;
            return entry.sweep_in(&self.space, cast, cast.reach);
        }
        let is_trigger = kind == ColliderKind::Trigger;
        let wanted = Filter::default().with_characters(false);
        let wanted = wanted.with_solids(!is_trigger).with_triggers(is_trigger);
        let kept = self.ignored.len();
        let mut found = self.cast_kinds(cast, wanted);
        while let Some(other) = found.filter(|it| it.collider != collider) {
            let is_new =
                !self.ignored.contains(&other.collider) && self.ignore_also(other.collider);
            found = if is_new { self.cast_kinds(cast, wanted) } else { None };
        }
        self.ignored.truncate(kept);
        found.map(|surface| surface.touch)
    }

    pub(super) fn cast_ray(
        &mut self,
        origin: Vec3,
        direction: Vec3,
        reach: f32,
    ) -> Option<Surface> {
        let cast =
            Cast { body: Upright { base: origin, length: 0.0, radius: 0.0 }, direction, reach };
        // One ray is cheaper through the world's trees than a new gather is.
        let found = if self.gathered.is_some_and(|gathered| gathered.contains(&cast.bounds())) {
            self.nearby.cast_ray(origin, direction, reach).map(Surface::from)
        } else {
            self.cast_kinds(&cast, Filter::default())
        };
        let found = self.past_decks(found, &cast, Filter::default());
        self.or_floor(found, &cast)
    }

    /// Whether `body` may overlap something. If not, [`Self::contacts`] would report nothing.
    #[inline(always)]
    pub(super) fn may_overlap(&mut self, body: &Upright) -> bool {
        let region = body.bounds();
        !self.covers(region, body.base) || self.nearby.overlaps(body, region)
    }

    /// Reports what `body` touches or overlaps among the kinds that `wanted` sees, apart from
    /// one-way decks.
    pub(super) fn contacts(
        &mut self,
        body: &Upright,
        wanted: Filter,
        report: &mut dyn FnMut(Surface, ColliderKind),
    ) {
        let filter = self.narrowed(wanted).with_ignore(self.ignored);
        if let Some(world) = self.world {
            return world.contacts_in(&self.space, body, &filter, &mut |touch, entry| {
                let Collider { kind, material, .. } = &entry.collider;
                if !material.one_way || *kind == ColliderKind::Trigger {
                    report(Surface { touch, collider: entry.id }, *kind);
                }
            });
        }
        self.source.contacts(
            &self.capsule(body),
            &filter,
            &mut |contact| match contact.checked() {
                Ok(contact)
                    if contact.kind != ColliderKind::Trigger
                        && self.source.material(contact.collider).is_some_and(|it| it.one_way) => {}
                Ok(contact)
                    if filter.sees(contact.kind) && !filter.ignore.contains(&contact.collider) =>
                {
                    let (point, normal) = (
                        self.space.point_from_world(contact.point),
                        self.space.turn.undo(contact.normal),
                    );
                    // No overlap is deeper than the way to its own surface.
                    let deepest = point.distance(body.base) + body.length + body.radius;
                    let touch = Touch {
                        distance: -math::min(contact.depth, deepest),
                        point,
                        normal,
                        on_face: false,
                    };
                    report(Surface { touch, collider: contact.collider }, contact.kind);
                }
                Ok(_) => {}
                Err(error) => _ = self.fault.get_or_insert(error),
            },
        );
    }

    /// The nearest point of the config's floor.
    pub(super) fn floor_under(&self, body: &Upright) -> Option<Touch> {
        let (height, base) = (self.floor?, body.base);
        Some(Touch {
            distance: base.y - height - body.radius,
            point: base.with_y(height),
            normal: Vec3::Y,
            on_face: true,
        })
    }

    /// The value, or nothing if it is an error, which then fails the step.
    pub(super) fn checked<T>(&mut self, answer: Result<T>) -> Option<T> {
        answer.map_err(|error| self.fail(error)).ok()
    }

    #[cold]
    pub(super) fn fail(&mut self, error: Error) {
        self.fault.get_or_insert(error);
    }

    #[inline]
    pub(super) fn or_floor(&self, found: Option<Surface>, cast: &Cast) -> Option<Surface> {
        match self.floor_under(&cast.body).and_then(|nearest| plane_sweep(nearest, cast)) {
            Some(touch) if found.is_none_or(|it| touch.distance < it.touch.distance) => {
                Some(Surface { touch, collider: ColliderId::NONE })
            }
            _ => found,
        }
    }

    fn capsule(&self, body: &Upright) -> Capsule {
        let (start, end) =
            (self.space.point_to_world(body.base), self.space.point_to_world(body.top()));
        Capsule { start, end, radius: body.radius }
    }

    fn accept(&mut self, hit: Option<Hit>, cast: &Cast) -> Option<Surface> {
        let hit = self.checked(hit?.checked(cast.reach))?;
        let (point, normal) =
            (self.space.point_from_world(hit.point), self.space.turn.undo(hit.normal));
        // Hosts differ in the point that they give for a hit at the start, so one far off is moved.
        let reachable = cast.bounds().inflated(HOST_POINT_RADII * cast.body.radius);
        let touch = Touch {
            distance: hit.distance,
            point: point.max(reachable.low()).min(reachable.high()),
            normal,
            on_face: false,
        };
        Some(Surface { touch, collider: hit.collider })
    }
}
