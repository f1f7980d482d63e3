//! Connections to other objects' signals, which end when they are dropped.

use std::cell::Cell;
use std::rc::Rc;

use godot::prelude::*;

pub struct Connection {
    object: Gd<Object>,
    signal: &'static str,
    callable: Callable,
}

impl Connection {
    pub fn new(
        object: &Gd<impl Inherits<Object>>,
        signal: &'static str,
        listener: impl FnMut(&[&Variant]) + 'static,
    ) -> Self {
        let (mut object, callable) = (object.clone().upcast(), Callable::from_fn(signal, listener));
        object.connect(signal, &callable);
        Self { object, signal, callable }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if self.object.is_instance_valid() && self.object.is_connected(self.signal, &self.callable)
        {
            self.object.disconnect(self.signal, &self.callable);
        }
    }
}

/// Remembers that a signal was emitted.
pub struct Watch {
    has_fired: Rc<Cell<bool>>,
    _connection: Connection,
}

impl Watch {
    pub fn new(object: &Gd<impl Inherits<Object>>, signal: &'static str) -> Self {
        let has_fired = Rc::new(Cell::new(false));
        let flag = has_fired.clone();
        Self { has_fired, _connection: Connection::new(object, signal, move |_| flag.set(true)) }
    }

    /// Whether it was, since this was last asked.
    pub fn take(&self) -> bool {
        self.has_fired.take()
    }
}
