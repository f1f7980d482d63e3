//! A camera mode as a resource: a preset, and the settings that differ from it.

use footwork::camera::{Mode, Rig};
use footwork::{Pose, Vec2, Vec3};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};

use crate::choice::choice;
use crate::convert::{FromCore, ToCore, above_zero};
use crate::report::Outcome;

choice! {
    Preset: FirstPerson Shoulder Orbit Chase Close Wide Cockpit Turret
    LockOn Group SideOn TopDown Fixed
}

/// One way for a `FootworkCamera` to follow its target.
///
/// Choose a preset, and its settings appear, such as `distance`, `offset`, `damping` and `blend_time`.
/// Each damping is a rate per second, and 0 is rigid.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct FootworkCameraMode {
    base: Base<Resource>,
    /// The kind of rig, and the values that its settings start from.
    #[export]
    #[var(set = choose)]
    preset: Preset,
    /// What `FootworkCamera.mode` calls it. If empty, the preset's name, such as `first_person`.
    #[export]
    name: GString,
    /// The vertical field of view. At 0, the camera's own `fov`.
    #[export(range = (0.0, 179.0, 0.1, radians_as_degrees))]
    field_of_view: f32,
    /// The settings that differ from the preset's, by name.
    #[var(usage_flags = [STORAGE])]
    changes: VarDictionary,
}

/// A field of a mode.
enum Setting<'a> {
    Number(&'a mut f32),
    Angle(&'a mut f32),
    Flag(&'a mut bool),
    Flat(&'a mut Vec2),
    Offset(&'a mut Vec3),
}

impl Setting<'_> {
    fn get(&self) -> Variant {
        match self {
            Self::Number(it) | Self::Angle(it) => it.to_variant(),
            Self::Flag(it) => it.to_variant(),
            Self::Flat(it) => it.godot().to_variant(),
            Self::Offset(it) => it.godot().to_variant(),
        }
    }

    fn set(self, value: &Variant) -> Result<(), ConvertError> {
        match self {
            Self::Number(it) | Self::Angle(it) => *it = value.try_to_relaxed()?,
            Self::Flag(it) => *it = value.try_to_relaxed()?,
            Self::Flat(it) => *it = value.try_to_relaxed::<Vector2>()?.core(),
            Self::Offset(it) => *it = value.try_to_relaxed::<Vector3>()?.core(),
        }
        Ok(())
    }
}

/// Visits each setting that a mode's rig uses.
fn each_setting(mode: &mut Mode, mut visit: impl FnMut(&'static str, Setting)) {
    macro_rules! fields {
        ($of:expr; $($kind:ident $field:ident),*) => {{
            $(visit(stringify!($field), Setting::$kind(&mut $of.$field));)*
        }};
    }
    fields!(mode; Number blend_time);
    match &mut mode.rig {
        Rig::Chase(rig) => fields!(rig; Offset offset),
        Rig::Shoulder(rig) => fields!(rig; Offset offset, Angle min_pitch, Angle max_pitch),
        Rig::Orbit(rig) => {
            fields!(rig; Number distance, Number min_distance, Number max_distance, Angle min_pitch, Angle max_pitch)
        }
        Rig::Turret(rig) => {
            fields!(rig; Offset hinge, Offset sight, Angle yaw_limit, Angle min_pitch, Angle max_pitch)
        }
        Rig::Cockpit(rig) => {
            fields!(rig.socket; Offset position);
            return fields!(rig; Angle yaw_limit, Angle pitch_limit);
        }
        Rig::Tracking(rig) => {
            fields!(rig.look; Angle yaw, Angle pitch);
            fields!(rig; Number distance, Number max_distance, Number margin, Number target_weight);
        }
        Rig::LockOn(rig) => {
            fields!(rig.look; Angle yaw, Angle pitch);
            fields!(rig; Number distance, Number max_distance, Number margin, Number turn_damping);
        }
        Rig::Placed(rig) => fields!(rig; Flag watches_target),
        _ => return,
    }
    fields!(mode; Number look_height, Number damping, Number look_damping, Number look_ahead, Number dead_zone,
        Number dead_zone_height, Flat screen_position, Flag pulls_in);
}

#[godot_api]
impl IResource for FootworkCameraMode {
    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        let mut list = Vec::new();
        each_setting(&mut self.preset(), |name, setting| {
            let mut info = PropertyInfo::new_var::<f32>(name);
            (info.variant_type, info.usage) =
                (setting.get().get_type(), PropertyUsageFlags::EDITOR);
            if let Setting::Angle(_) = setting {
                let hint_string = "-180,180,0.1,radians_as_degrees".into();
                info.hint_info = PropertyHintInfo { hint: PropertyHint::RANGE, hint_string };
            }
            list.push(info);
        });
        list
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        let preset = self.preset_value(&property)?;
        Some(self.changes.get(&property).unwrap_or(preset))
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        let Some(preset) = self.preset_value(&property) else { return false };
        if value == preset {
            self.changes.remove(&property);
        } else {
            self.changes.set(&property, &value);
        }
        true
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        self.preset_value(&property)
    }
}

#[godot_api]
impl FootworkCameraMode {
    /// Sets `preset`.
    #[func(rename = set_preset)]
    fn choose(&mut self, preset: Preset) {
        self.preset = preset;
        self.base_mut().notify_property_list_changed();
    }

    fn preset(&self) -> Mode {
        match self.preset {
            Preset::FirstPerson => Mode::first_person(),
            Preset::Shoulder => Mode::shoulder(),
            Preset::Orbit => Mode::orbit(),
            Preset::Chase => Mode::chase(),
            Preset::Close => Mode::close(),
            Preset::Wide => Mode::wide(),
            Preset::Cockpit => Mode::cockpit(),
            Preset::Turret => Mode::turret(),
            Preset::LockOn => Mode::lock_on(),
            Preset::Group => Mode::group(),
            Preset::SideOn => Mode::side_on(),
            Preset::TopDown => Mode::top_down(),
            Preset::Fixed => Mode::fixed(Pose::IDENTITY),
        }
    }

    fn preset_value(&self, property: &StringName) -> Option<Variant> {
        let mut value = None;
        each_setting(&mut self.preset(), |name, setting| {
            if *property == name {
                value = Some(setting.get());
            }
        });
        value
    }

    /// Hashes all that the mode is made from, which unlike making it allocates nothing.
    pub fn fingerprint(&self, hasher: &mut impl std::hash::Hasher) {
        for part in [
            self.preset as u32,
            self.name.hash_u32(),
            self.field_of_view.to_bits(),
            self.changes.hash_u32(),
        ] {
            hasher.write_u32(part);
        }
    }

    pub fn to_core(&self) -> Outcome<Mode> {
        let (mut mode, mut outcome) =
            (self.preset().with_field_of_view(above_zero(self.field_of_view)), Ok(()));
        if !self.name.is_empty() {
            mode.name = self.name.to_string();
        }
        each_setting(&mut mode, |name, setting| {
            if let Some(value) = self.changes.get(name)
                && setting.set(&value).is_err()
            {
                outcome = Err(format!("a camera mode's {name} cannot be {value}").into());
            }
        });
        outcome.map(|()| mode)
    }
}
