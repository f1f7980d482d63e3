//! Enums as properties.

/// Declares an enum for the inspector. A number that is none of its variants is reported and changes
/// nothing, where a derived `Var` would panic.
macro_rules! choice {
    ($name:ident: $first:ident $($variant:ident)*) => {
        #[derive(GodotConvert, Export, Clone, Copy, Debug, Default, PartialEq)]
        #[godot(via = i64)]
        pub enum $name {
            #[default]
            $first,
            $($variant,)*
        }

        impl godot::register::property::Var for $name {
            type PubType = Self;

            fn var_get(field: &Self) -> i64 {
                *field as i64
            }

            fn var_set(field: &mut Self, number: i64) {
                match Self::try_from_godot(number) {
                    Ok(value) => *field = value,
                    Err(_) => godot_error!("Footwork: {number} is not a {}", stringify!($name)),
                }
            }

            fn var_pub_get(field: &Self) -> Self {
                *field
            }

            fn var_pub_set(field: &mut Self, value: Self) {
                *field = value;
            }
        }
    };
}

pub(crate) use choice;
