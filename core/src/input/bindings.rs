//! Which keys ask for each action.

use alloc::string::String;
use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::{Action, Key};
use crate::error::{Error, Result, check};

type Keys = ArrayVec<Key, { Bindings::MAX_KEYS }>;

/// The keys for each action. A key may serve several actions. The default is WASD and the arrows.
///
/// ```
/// use footwork::input::{Action, Bindings, Key};
///
/// const DASH: Action = Action::Custom0;
///
/// let mut bindings = Bindings::default();
/// bindings.declare(DASH, "dash", &[Key::KeyX, Key::GamepadRightBumper])?;
/// bindings.rebind(DASH, Key::MouseRight)?;
/// assert_eq!(bindings.keys(DASH), [Key::MouseRight, Key::GamepadRightBumper]);
/// # Ok::<(), footwork::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings {
    built_in: [Keys; Action::ALL.len()],
    /// In the order of their slots.
    declared: Vec<Declared>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Declared {
    action: Action,
    name: String,
    keys: Keys,
}

impl Default for Bindings {
    fn default() -> Self {
        let keys = |index: usize| Action::ALL[index].default_keys().iter().copied().collect();
        Self { built_in: core::array::from_fn(keys), declared: Vec::new() }
    }
}

impl Bindings {
    /// The most keys that one action can have.
    pub const MAX_KEYS: usize = 8;

    /// The longest name of a game's own action, in bytes.
    pub const MAX_NAME: usize = 64;

    /// No key does anything.
    pub fn empty() -> Self {
        Self { built_in: Default::default(), declared: Vec::new() }
    }

    /// Makes one of the [custom slots](Action::CUSTOM) an action, with these keys until the player
    /// chooses others. Declare it before the settings are loaded.
    ///
    /// `name` is its key in the settings file: ASCII letters, digits, `_` and `-`. Declaring a slot
    /// again under the same name changes nothing.
    pub fn declare(&mut self, action: Action, name: &str, keys: &[Key]) -> Result<()> {
        let is_bare = |byte: u8| byte.is_ascii_alphanumeric() || b"_-".contains(&byte);
        let refuse = |field, reason| Err(Error::Invalid { field, reason });
        if !action.is_custom() {
            return refuse("action", "is built in, and cannot be declared");
        }
        if !(1..=Self::MAX_NAME).contains(&name.len()) || !name.bytes().all(is_bare) {
            return refuse("action name", "must be 1 to 64 ASCII letters, digits, _ or -");
        }
        let keys = checked(keys)?;
        match (self.named(name), self.place_of(action)) {
            (Some(owner), _) if owner == action => {}
            (Some(_), _) => return refuse("action name", "belongs to another action"),
            (None, Ok(_)) => return refuse("action", "is already declared under another name"),
            (None, Err(at)) => {
                self.declared.insert(at, Declared { action, name: name.into(), keys });
            }
        }
        Ok(())
    }

    /// The built-in actions, and then those that the game has declared.
    pub fn all(&self) -> impl Iterator<Item = Action> + '_ {
        Action::ALL.iter().copied().chain(self.declared.iter().map(|it| it.action))
    }

    /// The name of `action` in a settings file.
    pub fn name(&self, action: Action) -> &str {
        self.place_of(action).map_or(action.name(), |at| &self.declared[at].name)
    }

    /// The action with this [`name`](Self::name).
    pub fn named(&self, name: &str) -> Option<Action> {
        self.all().find(|&action| self.name(action) == name)
    }

    /// The keys bound to `action`.
    pub fn keys(&self, action: Action) -> &[Key] {
        match self.built_in.get(action as usize) {
            Some(keys) => keys,
            None => self.place_of(action).map_or(&[], |at| &self.declared[at].keys),
        }
    }

    /// Replaces the keys of `action`. An empty list unbinds it.
    pub fn bind(&mut self, action: Action, keys: &[Key]) -> Result<()> {
        *self.keys_mut(action)? = checked(keys)?;
        Ok(())
    }

    /// Makes `key` the one key of `action` on its kind of device. So a new key of the keyboard or
    /// the mouse leaves the gamepad's buttons bound, and the other way round.
    pub fn rebind(&mut self, action: Action, key: Key) -> Result<()> {
        let kept = self.keys(action).iter().filter(|old| old.is_gamepad() != key.is_gamepad());
        let mut keys: ArrayVec<_, { Self::MAX_KEYS + 1 }> = kept.copied().collect();
        keys.insert(if key.is_gamepad() { keys.len() } else { 0 }, key);
        self.bind(action, &keys)
    }

    /// Takes `key` from `action`, such as to settle a conflict.
    pub fn unbind(&mut self, action: Action, key: Key) {
        if let Ok(keys) = self.keys_mut(action) {
            keys.retain(|old| *old != key);
        }
    }

    /// The actions that `key` is bound to, such as to warn of a clash.
    pub fn actions(&self, key: Key) -> impl Iterator<Item = Action> + '_ {
        self.all().filter(move |&action| self.keys(action).contains(&key))
    }

    /// Refuses a slot that has not been declared.
    pub(super) fn check(&self, action: Action) -> Result<()> {
        if action.is_custom() && self.place_of(action).is_err() {
            return Err(UNDECLARED);
        }
        Ok(())
    }

    /// These actions, with the keys that `stored` has for them, and any more that it declares.
    #[cfg(feature = "settings")]
    pub(crate) fn overlaid(&self, stored: &Self) -> Result<Self> {
        let mut merged = Self { built_in: stored.built_in.clone(), ..self.clone() };
        for Declared { action, name, keys } in &stored.declared {
            match merged.keys_mut(*action) {
                Ok(place) => place.clone_from(keys),
                Err(_) => merged.declare(*action, name, keys)?,
            }
        }
        Ok(merged)
    }

    fn keys_mut(&mut self, action: Action) -> Result<&mut Keys> {
        match self.place_of(action) {
            Ok(at) => Ok(&mut self.declared[at].keys),
            Err(_) => self.built_in.get_mut(action as usize).ok_or(UNDECLARED),
        }
    }

    fn place_of(&self, action: Action) -> Result<usize, usize> {
        self.declared.binary_search_by_key(&action, |it| it.action)
    }
}

const UNDECLARED: Error = Error::Invalid { field: "action", reason: "has not been declared" };

fn checked(keys: &[Key]) -> Result<Keys> {
    check::count("keys for one action", keys.len(), Bindings::MAX_KEYS)?;
    Ok(keys.iter().copied().collect())
}

/// Stored as a map from actions to keys, so that it stays readable when actions are added. A game's
/// own are stored by slot: their names are the game's, and `Settings::apply` keeps those.
#[cfg(feature = "serde")]
impl serde::Serialize for Bindings {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.all().map(|action| (action, self.keys(action))))
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Bindings {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut bindings = Self::default();
        for (action, keys) in alloc::collections::BTreeMap::<Action, _>::deserialize(deserializer)?
        {
            match bindings.built_in.get_mut(action as usize) {
                Some(place) => *place = keys,
                None => {
                    bindings.declared.push(Declared { action, name: action.name().into(), keys })
                }
            }
        }
        Ok(bindings)
    }
}
