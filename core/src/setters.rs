/// Writes the `with_*` methods that let other crates fill in a `#[non_exhaustive]` struct.
macro_rules! setters {
    ($($method:ident => $field:ident: $type:ty),* $(,)?) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $method(mut self, $field: $type) -> Self {
            self.$field = $field;
            self
        }
    )*};
}
