//! Where the UI takes input.

#![cfg_attr(bevy_0_20, expect(deprecated, reason = "games still use `Interaction`"))]

use accesskit::Role;
use bevy::a11y::AccessibilityNode;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::input_focus::tab_navigation::TabIndex;
use bevy::prelude::*;
use bevy::text::EditableText;
use bevy::ui::{CalculatedClip, FocusPolicy};

use crate::compat::is_unclipped;

/// The widgets of `bevy_ui_widgets`, and other crates', tell what they are only by their role.
const WIDGETS: [Role; 12] = [
    Role::Button,
    Role::CheckBox,
    Role::ComboBox,
    Role::ListBox,
    Role::ListItem,
    Role::MenuItem,
    Role::MenuListPopup,
    Role::RadioButton,
    Role::ScrollBar,
    Role::Slider,
    Role::Switch,
    Role::Tab,
];

#[derive(QueryData)]
struct UiNode {
    node: &'static ComputedNode,
    transform: &'static UiGlobalTransform,
    visible: &'static InheritedVisibility,
    clip: Option<&'static CalculatedClip>,
    camera: Option<&'static ComputedUiTargetCamera>,
    policy: &'static FocusPolicy,
    accessible: Option<&'static AccessibilityNode>,
    marks: (Has<Interaction>, Has<TabIndex>, Has<EditableText>),
}

impl UiNodeItem<'_, '_> {
    /// A crosshair or a label does not, so it swallows no click.
    fn takes_input(&self) -> bool {
        *self.policy == FocusPolicy::Block
            || self.marks != (false, false, false)
            || self.accessible.is_some_and(|it| WIDGETS.contains(&it.role()))
    }
}

#[derive(SystemParam)]
pub(super) struct Ui<'w, 's> {
    interactions: Query<'w, 's, &'static Interaction>,
    nodes: Query<'w, 's, UiNode>,
    cameras: Query<'w, 's, &'static Camera>,
}

impl Ui<'_, '_> {
    pub(super) fn is_hovered(&self) -> bool {
        self.interactions.iter().any(|interaction| *interaction != Interaction::None)
    }

    /// Whether a node that takes input is at this physical pixel of the window.
    pub(super) fn covers(&self, pixel: Vec2) -> bool {
        self.nodes.iter().filter(|it| it.visible.get() && it.takes_input()).any(|it| {
            let camera = it.camera.and_then(|camera| self.cameras.get(camera.get()?).ok());
            let viewport = camera.and_then(|camera| camera.viewport.as_ref());
            let pixel = pixel - viewport.map_or(Vec2::ZERO, |it| it.physical_position.as_vec2());
            it.node.contains_point(*it.transform, pixel)
                && it.clip.is_none_or(|clip| is_unclipped(clip, pixel))
        })
    }
}
