// A yard with stairs, a Tower of Hanoi, and an arm that keeps its tip on the smallest disc.
#pragma once

#include <array>

#include "draw.hpp"

inline FwkVec3 mix(FwkVec3 from, FwkVec3 to, float fraction) {
    return {from.x + (to.x - from.x) * fraction, from.y + (to.y - from.y) * fraction,
            from.z + (to.z - from.z) * fraction};
}

class Scene {
public:
    fwk::World world = fwk::create<fwk::World>(fwk_world_create);

    Scene() {
        add_box({0, -1, -2}, {10, 1, 9}, 0x788078);
        add_box({0, 4, 7.5f}, {10, 4, 0.5f}, 0x98A0A8);
        add_box({0, 2, -10.5f}, {10, 2, 0.5f}, 0x98A0A8);
        for (int step = 0; step < 5; step++)
            add_box({0, 0.1f + 0.2f * step, -6 - 0.25f * step}, {1.5f, 0.1f, 4 - 0.25f * step},
                    0xC8C4BC);

        auto config = fwk::filled(fwk_hanoi_config_init);
        config.scale = 0.005f;
        config.pose.position = {5, 0, -6};
        hanoi_ = fwk::create<fwk::Hanoi>(fwk_hanoi_create, &config, nullptr, nullptr);
        add_part(FWK_PART_BASE, 0);
        for (uint32_t peg = 0; peg < config.pegs; peg++) add_part(FWK_PART_PEG, peg);
        for (uint32_t disc = 0; disc < config.discs; disc++) add_part(FWK_PART_DISC, disc);
        fwk::check(fwk_hanoi_watch(hanoi_));

        const FwkVec3 points[] = {{5, 0, -8}, {5, bone, -8}, {5, 2 * bone, -8}};
        fwk::check(fwk_chain_lay_out(arm_.data(), arm_.size(), sizeof(FwkJoint), points));
        arm_config_.bend = FWK_BEND_POLE;
        arm_config_.pole = {5, 9, -8};
    }

    void advance(float dt) {
        fwk::check(fwk_hanoi_advance(hanoi_, dt, nullptr));
        fwk::check(fwk_chain_two_bone(arm_.data(), arm_.size(), nullptr, smallest_disc(),
                                      &arm_config_, nullptr));
    }

    FwkVec3 smallest_disc() const {
        return fwk::get(fwk_hanoi_get_pose, hanoi_, FWK_PART_DISC, 0u).position;
    }
    FwkVec3 arm_tip() const { return arm_.back().position; }

    void draw() const {
        for (const Solid &solid : solids_) ::draw(solid.mesh, solid.pose, solid.color);
        for (const Part &part : parts_)
            ::draw(part.mesh, fwk::get(fwk_hanoi_get_pose, hanoi_, part.kind, part.index),
                   fwk::get(fwk_hanoi_get_color, hanoi_, part.kind, part.index));
        for (size_t joint = 1; joint < arm_.size(); joint++) {
            const FwkVec3 from = arm_[joint - 1].position, to = arm_[joint].position;
            const FwkLook along =
                fwk::get(fwk_look_along, FwkVec3{to.x - from.x, to.y - from.y, to.z - from.z});
            ::draw(bone_mesh_, {mix(from, to, 0.5f), fwk::get(fwk_look_rotation, along)}, 0xFF6B10);
        }
    }

private:
    struct Solid {
        Mesh mesh;
        FwkPose pose;
        uint32_t color;
    };

    struct Part {
        FwkPart kind;
        uint32_t index;
        Mesh mesh;
    };

    static constexpr float bone = 1.7f;
    std::vector<Solid> solids_;
    std::vector<Part> parts_;
    fwk::Hanoi hanoi_;
    std::array<FwkJoint, 3> arm_;
    FwkChainConfig arm_config_ = fwk::filled(fwk_chain_config_init);
    Mesh bone_mesh_ = box_mesh({0.08f, 0.08f, bone / 2});

    // Footwork reads the same vertex buffer that OpenGL draws.
    void add_collider(const Mesh &drawn, FwkPose pose) {
        auto mesh = fwk::filled(fwk_mesh_init);
        mesh.vertices = &drawn.vertices[0].position;
        mesh.vertex_count = drawn.vertices.size();
        mesh.vertex_stride = sizeof(FwkVertex);
        mesh.indices = drawn.indices.data();
        mesh.triangle_count = drawn.indices.size() / 3;
        auto collider = fwk::filled(fwk_collider_config_init);
        collider.pose = pose;
        fwk::get(fwk_world_add, world, fwk::create<fwk::Shape>(fwk_shape_create_mesh, &mesh),
                 &collider);
    }

    void add_box(FwkVec3 center, FwkVec3 half_extents, uint32_t color) {
        solids_.push_back({box_mesh(half_extents), {center, {0, 0, 0, 1}}, color});
        add_collider(solids_.back().mesh, solids_.back().pose);
    }

    void add_part(FwkPart kind, uint32_t index) {
        parts_.push_back({kind,
                          index,
                          {fwk::listed(fwk_hanoi_get_vertices, hanoi_, kind, index),
                           fwk::listed(fwk_hanoi_get_indices, hanoi_, kind, index)}});
        if (kind != FWK_PART_DISC)
            add_collider(parts_.back().mesh, fwk::get(fwk_hanoi_get_pose, hanoi_, kind, index));
    }
};
