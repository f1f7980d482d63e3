//! All that differs between Bevy 0.19 and 0.20. The manifest in `0.20/` sets `bevy_0_20`.

#[cfg(all(bevy_0_20, feature = "avian"))]
pub(crate) mod avian;

pub(crate) use version::*;

#[cfg(not(bevy_0_20))]
mod version {
    use bevy::ecs::system::SystemParam;
    use bevy::input::mouse::MouseScrollUnit;
    use bevy::prelude::*;

    pub(crate) type OnAdd<'w, 't, B> = On<'w, 't, Add, B>;
    pub(crate) type OnInsert<'w, 't, B> = On<'w, 't, Insert, B>;
    pub(crate) type OnRemove<'w, 't, B> = On<'w, 't, Remove, B>;

    /// An item of `iter_many`, if its entity has what the query asks for.
    pub(crate) fn matched<T>(item: T) -> Option<T> {
        Some(item)
    }

    #[derive(SystemParam)]
    pub(crate) struct WheelScale;

    impl WheelScale {
        pub(crate) fn lines(&self, pixels: f32) -> f32 {
            pixels / MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR
        }
    }

    #[cfg(feature = "ui")]
    pub(crate) fn is_unclipped(clip: &bevy::ui::CalculatedClip, pixel: Vec2) -> bool {
        clip.clip.contains(pixel)
    }
}

#[cfg(bevy_0_20)]
mod version {
    use bevy::ecs::query::QueryEntityError;
    use bevy::ecs::system::SystemParam;
    use bevy::input::mouse::MouseScrollPixelsPerLine;
    use bevy::prelude::*;

    pub(crate) type OnAdd<'w, 't, B> = On<'w, 't, Add<B>>;
    pub(crate) type OnInsert<'w, 't, B> = On<'w, 't, Insert<B>>;
    pub(crate) type OnRemove<'w, 't, B> = On<'w, 't, Remove<B>>;

    pub(crate) fn matched<T>(item: Result<T, QueryEntityError>) -> Option<T> {
        item.ok()
    }

    #[derive(SystemParam)]
    pub(crate) struct WheelScale<'w>(Option<Res<'w, MouseScrollPixelsPerLine>>);

    impl WheelScale<'_> {
        pub(crate) fn lines(&self, pixels: f32) -> f32 {
            pixels / self.0.as_deref().copied().unwrap_or_default()
        }
    }

    #[cfg(feature = "ui")]
    pub(crate) fn is_unclipped(clip: &bevy::ui::CalculatedClip, pixel: Vec2) -> bool {
        clip.contains_point(pixel)
    }
}
