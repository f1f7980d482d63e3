//! Just enough of binary glTF to play a clip on a pair of legs.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use footwork::kinematics::{Joint, Leg, Space};
use footwork::math::quat;
use footwork::{Quat, Vec3};
use serde_json::Value;

use crate::walker::Clip;

/// A sole this near the floor is on it.
const ON_FLOOR: f32 = 0.01;

/// Times, and a value for each.
type Track = Vec<(f32, Vec<f32>)>;

/// A node's translation, rotation and scale.
struct Bone([Track; 3]);

impl Bone {
    fn at(&self, time: f32) -> Joint {
        let keys = |part: usize| {
            let track = &self.0[part];
            let next = track.partition_point(|key| key.0 <= time);
            let (from, to) = (&track[next.max(1) - 1], &track[next.min(track.len() - 1)]);
            (&from.1, &to.1, if to.0 > from.0 { (time - from.0) / (to.0 - from.0) } else { 0.0 })
        };
        let [translation, scale] = [0, 2].map(keys).map(|(from, to, fraction)| {
            Vec3::from_slice(from) * (1.0 - fraction) + Vec3::from_slice(to) * fraction
        });
        let (from, to, fraction) = keys(1);
        let rotation = quat::slerp(Quat::from_slice(from), Quat::from_slice(to), fraction);
        Joint::new(translation, rotation).with_scale(scale)
    }
}

/// One clip of a model.
pub(crate) struct Model {
    /// For each leg, the bones from the scene's root to the toes.
    legs: Vec<Vec<Bone>>,
    duration: f32,
    ankle_height: f32,
    /// How fast a foot on the floor moves backwards.
    pub(crate) speed: f32,
}

impl Model {
    pub(crate) fn load(
        path: &Path,
        clip: &str,
        toes: &[String],
        ankle_height: f32,
    ) -> Result<Self> {
        let bytes = std::fs::read(path)?;
        let length = bytes.get(12..16).filter(|_| bytes.starts_with(b"glTF"));
        let length = u32::from_le_bytes(length.context("it is not a .glb")?.try_into()?) as usize;
        let (json, rest) = bytes[16..].split_at_checked(4 + length).context("it is cut short")?;
        let file = File {
            json: serde_json::from_slice(&json[4..])?,
            binary: rest.get(8..).unwrap_or(&[]),
        };
        let clip = &file.json["animations"][file.named("animations", clip)?];
        let legs = toes.iter().map(|toe| file.leg(clip, toe)).collect::<Result<Vec<_>>>()?;
        let times = legs.iter().flatten().flat_map(|bone| &bone.0).flatten().map(|key| key.0);
        let duration = times.fold(0.0, libm::fmaxf);
        let mut model = Self { legs, duration, ankle_height, speed: 1.0 };

        let (mut leg, step) = (Leg::default(), duration / 240.0);
        let mut ankle = |time| (model.pose(&mut leg, 0, time), ankle(&leg));
        let path: Vec<_> = (0..=240).map(|index| ankle(index as f32 * step)).collect();
        let on_floor = path.windows(2).filter(|pair| pair[0].0 && pair[1].0);
        let moves: Vec<f32> = on_floor.map(|pair| pair[0].1.z - pair[1].1.z).collect();
        model.speed = moves.iter().sum::<f32>() / (moves.len() as f32 * step);
        ensure!(model.speed > 0.0, "the clip does not walk toward +Z with ankles of that height");
        Ok(model)
    }
}

fn ankle(leg: &Leg) -> Vec3 {
    leg.joints.iter().fold(leg.parent, child).origin
}

fn child(space: Space, joint: &Joint) -> Space {
    space.child(joint.translation, joint.rotation, joint.scale)
}

impl Clip for Model {
    fn pose(&self, leg: &mut Leg, side: usize, distance: f32) -> bool {
        let time = distance / self.speed % self.duration;
        let joints: Vec<_> = self.legs[side].iter().map(|bone| bone.at(time)).collect();
        let [above @ .., hip, knee, foot, toe] = &joints[..] else { return false };
        leg.parent = above.iter().fold(Space::WORLD, child);
        (leg.joints, leg.toe) = ([*hip, *knee, *foot], Some(toe.translation));
        ankle(leg).y - self.ankle_height < ON_FLOOR
    }

    fn ankle_height(&self) -> f32 {
        self.ankle_height
    }
}

struct File<'a> {
    json: Value,
    binary: &'a [u8],
}

impl File<'_> {
    fn named(&self, list: &str, name: &str) -> Result<usize> {
        let found = items(&self.json[list]).position(|item| item["name"] == name);
        found.with_context(|| format!("none of its {list} is named {name}"))
    }

    fn leg(&self, clip: &Value, toe: &str) -> Result<Vec<Bone>> {
        let nodes = &self.json["nodes"];
        let parent = |&node: &usize| {
            items(nodes).position(|it| items(&it["children"]).any(|it| *it == node))
        };
        let lineage = std::iter::successors(Some(self.named("nodes", toe)?), parent);
        let mut bones = Vec::new();
        for node in lineage.take(items(nodes).count()) {
            let track = |path: &str, default: &[f32]| -> Result<Track> {
                let is_wanted =
                    |it: &&Value| it["target"]["node"] == node && it["target"]["path"] == path;
                let Some(channel) = items(&clip["channels"]).find(is_wanted) else {
                    let own = serde_json::from_value(nodes[node][path].clone());
                    return Ok(vec![(0.0, own.unwrap_or_else(|_| default.to_vec()))]);
                };
                let sampler = &clip["samplers"][number(&channel["sampler"])];
                ensure!(sampler["interpolation"] != "CUBICSPLINE", "splines are not supported");
                let times = self.floats(&sampler["input"], 1)?.into_iter().map(|time| time[0]);
                Ok(times.zip(self.floats(&sampler["output"], default.len())?).collect())
            };
            let rotation = track("rotation", &[0.0, 0.0, 0.0, 1.0])?;
            bones.insert(
                0,
                Bone([track("translation", &[0.0; 3])?, rotation, track("scale", &[1.0; 3])?]),
            );
        }
        ensure!(bones.len() >= 4, "{toe} is not at the end of a leg");
        Ok(bones)
    }

    fn floats(&self, accessor: &Value, width: usize) -> Result<Vec<Vec<f32>>> {
        const FLOAT: u32 = 5126;
        let accessor = &self.json["accessors"][number(accessor)];
        ensure!(accessor["componentType"] == FLOAT, "only keys of floats are supported");
        let view = &self.json["bufferViews"][number(&accessor["bufferView"])];
        let start = number(&view["byteOffset"]) + number(&accessor["byteOffset"]);
        let bytes = self.binary.get(start..start + 4 * width * number(&accessor["count"]));
        let key = |key: &[u8]| key.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)).collect();
        Ok(bytes
            .filter(|it| !it.is_empty())
            .context("it is cut short")?
            .chunks(4 * width)
            .map(key)
            .collect())
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap_or(0) as usize
}
