//! A fixed run of every system, reduced to a hash.
//!
//! Inputs come from integers, IEEE arithmetic and `footwork::math`, so that only Footwork can make
//! two builds differ. Each part asserts that it met the cases that it is there for.

mod animation;
mod cameras;
mod characters;
mod dice;
mod digest;
mod hanoi;
mod input;
mod kinematics;
mod level;
mod queries;

use footwork::Result;

use self::digest::Digest;

/// Feeds its results to the digest, and returns a figure that shows how large a change is.
type Part = fn(&mut Digest) -> Result<f32>;

const PARTS: [(&str, Part, &str); 7] = [
    ("collision", queries::run, "metres to all hits"),
    ("character", characters::run, "metres walked"),
    ("input", input::run, "radians turned"),
    ("camera", cameras::run, "metres travelled"),
    ("kinematics", kinematics::run, "metres short of all targets"),
    ("animation", animation::run, "metres of path"),
    ("hanoi", hanoi::run, "metres moved by discs"),
];

/// A line for each part, and a last one with the hash of those lines.
pub(crate) fn report() -> Result<String> {
    let mut report = String::new();
    for (name, run, unit) in PARTS {
        let mut digest = Digest::new();
        let figure = run(&mut digest)?;
        report += &format!("{name:<10}  {digest}  {figure} {unit}\n");
    }
    let mut all = Digest::new();
    all.bytes(report.as_bytes());
    Ok(format!("{report}{:<10}  {all}\n", "all"))
}
