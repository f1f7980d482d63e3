//! Paths and tweens.

use divan::{Bencher, black_box};
use footwork::Vec3;
use footwork::animation::{Easing, Path, Repeat, Tween, TweenConfig};

fn main() {
    divan::main();
}

fn scattered(count: usize) -> Vec<Vec3> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..count).map(|_| Vec3::new(random.f32(), random.f32(), random.f32()) * 50.0).collect()
}

#[divan::bench(args = [8, 1000])]
fn build_a_spline(bencher: Bencher, points: usize) {
    let points = scattered(points);
    bencher.bench(|| Path::catmull_rom(black_box(&points), true));
}

#[divan::bench(args = [8, 1000])]
fn tween_along_a_spline(bencher: Bencher, points: usize) {
    let path = Path::catmull_rom(&scattered(points), true).unwrap();
    let config = TweenConfig::new(7.0).with_easing(Easing::SineInOut).with_repeat(Repeat::PingPong);
    let mut tween = Tween::new(config).unwrap();
    bencher.bench_local(|| (tween.advance(1.0 / 60.0), tween.along(&path)));
}
