//! What users stored with a release opens whole. The files are in `tests/samples`.

mod network;
mod settings;
mod snapshots;
mod values;
