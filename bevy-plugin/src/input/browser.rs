//! The browser's own word on the pointer lock.
//!
//! Winit reports every grab on the web as granted, and never that one has ended.

use std::sync::{Arc, Mutex};

/// Whether the pointer is locked, if the page has had an event about that since the last frame.
#[derive(Clone, Default)]
pub(super) struct BrowserLock(Arc<Mutex<Option<bool>>>);

impl BrowserLock {
    pub(super) fn take_news(&self) -> Option<bool> {
        self.0.lock().ok()?.take()
    }

    #[cfg(any(target_family = "wasm", test))]
    pub(super) fn report(&self, is_locked: bool) {
        if let Ok(mut news) = self.0.lock() {
            *news = Some(is_locked);
        }
    }

    /// Listens for as long as the page lasts. `None` where there is no page, as in a worker.
    #[cfg(target_family = "wasm")]
    pub(super) fn listen() -> Option<Self> {
        use web_sys::wasm_bindgen::JsCast;
        use web_sys::wasm_bindgen::closure::Closure;

        let (lock, document) = (Self::default(), web_sys::window()?.document()?);
        let (news, page) = (lock.clone(), document.clone());
        let report = move || news.report(page.pointer_lock_element().is_some());
        let listener = Closure::<dyn FnMut()>::new(report).into_js_value();
        for event in ["pointerlockchange", "pointerlockerror"] {
            document.add_event_listener_with_callback(event, listener.unchecked_ref()).ok()?;
        }
        Some(lock)
    }
}
