//! Everything drawn over the scene.

mod hud;
mod labels;
mod loading;
mod menu;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;

pub(crate) use loading::LoadingNotice;

const INK: Color = Color::srgb(0.96, 0.96, 0.94);
const FAINT: Color = Color::srgb(0.66, 0.72, 0.78);
const ACCENT: Color = Color::srgb(1.0, 0.5, 0.16);
const GOLD: Color = Color::srgb(1.0, 0.82, 0.25);
const PANEL: Color = Color::srgb(0.06, 0.08, 0.12);

/// The window size at which a UI pixel is a logical pixel.
const DESIGN_SIZE: Vec2 = vec2(1024.0, 640.0);

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((hud::plugin, labels::plugin, loading::plugin, menu::plugin))
        .add_systems(Update, fit_window);
}

/// Scales the UI with the window, which also keeps the menu off its centre at any size.
fn fit_window(window: Single<&Window, With<PrimaryWindow>>, mut scale: ResMut<UiScale>) {
    let fit = (window.size() / DESIGN_SIZE).min_element().clamp(0.01, 1.5);
    if scale.0 != fit {
        scale.0 = fit;
    }
}

fn text(words: impl Into<String>, size: f32, color: Color) -> impl Bundle {
    (Text::new(words), TextFont::from_font_size(size), TextColor(color), Pickable::IGNORE)
}

/// A dark plate for text to stand on, which clicks pass through.
fn plate(node: Node) -> impl Bundle {
    let padding = UiRect::axes(px(10), px(5));
    let node = Node { padding, border_radius: BorderRadius::all(px(6)), ..node };
    (node, BackgroundColor(PANEL.with_alpha(0.88)), Pickable::IGNORE)
}

fn floating() -> Node {
    Node { position_type: PositionType::Absolute, ..default() }
}

fn show(visibility: &mut Mut<Visibility>, shown: bool) {
    visibility.set_if_neq(if shown { Visibility::Inherited } else { Visibility::Hidden });
}

/// Changes text only if it differs, since every change lays it out again.
fn write(text: &mut Mut<Text>, words: &str) {
    if text.0 != words {
        words.clone_into(&mut text.0);
    }
}
