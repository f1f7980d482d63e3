//! No per-frame call allocates, on any system.

mod c_front;
mod camera;
mod character;
mod collision;
mod hanoi;
mod kinematics;
mod network;
mod player;
