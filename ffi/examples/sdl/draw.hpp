// Just enough fixed-function OpenGL to see the scene.
#pragma once

#include <SDL_opengl.h>

#include <algorithm>
#include <cmath>
#include <footwork.hpp>
#include <vector>

struct Mesh {
    std::vector<FwkVertex> vertices;
    std::vector<uint32_t> indices;
};

// A box around the origin.
inline Mesh box_mesh(FwkVec3 half) {
    Mesh mesh;
    for (uint32_t face = 0; face < 6; face++) {
        const uint32_t axis = face / 2;
        for (uint32_t corner = 0; corner < 4; corner++) {
            float at[3], normal[3] = {};
            at[axis] = normal[axis] = face % 2 ? 1 : -1;
            at[(axis + 1) % 3] = corner % 2 ? 1 : -1;
            at[(axis + 2) % 3] = corner / 2 ? 1 : -1;
            mesh.vertices.push_back({{at[0] * half.x, at[1] * half.y, at[2] * half.z},
                                     {normal[0], normal[1], normal[2]},
                                     {}});
        }
        for (uint32_t corner : {0, 1, 2, 2, 1, 3}) mesh.indices.push_back(4 * face + corner);
    }
    return mesh;
}

inline void rotate(FwkQuat turn, float direction) {
    const float degrees = 2 * std::acos(std::clamp(turn.w, -1.0f, 1.0f)) * 57.29578f;
    if (turn.x != 0 || turn.y != 0 || turn.z != 0)
        glRotatef(direction * degrees, turn.x, turn.y, turn.z);
}

// OpenGL's eye space has Footwork's axes, so a view needs no conversion.
inline void begin_frame(const FwkFrame &view, int width, int height) {
    const float top = view.near_plane * std::tan(view.field_of_view / 2),
                right = top * width / height;
    const float sun[] = {0.4f, 1, 0.6f, 0}, sky[] = {0.35f, 0.35f, 0.35f, 1},
                glow[] = {0.7f, 0.7f, 0.7f, 1};
    glViewport(0, 0, width, height);
    glClearColor(0.55f, 0.68f, 0.82f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (GLenum feature : {GL_DEPTH_TEST, GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL})
        glEnable(feature);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-right, right, -top, top, view.near_plane, 200);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    rotate(view.camera.rotation, -1);
    glTranslatef(-view.camera.position.x, -view.camera.position.y, -view.camera.position.z);
    glLightfv(GL_LIGHT0, GL_POSITION, sun);
    glLightfv(GL_LIGHT0, GL_DIFFUSE, glow);
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, sky);
}

inline void draw(const Mesh &mesh, FwkPose pose, uint32_t rgb) {
    glPushMatrix();
    glTranslatef(pose.position.x, pose.position.y, pose.position.z);
    rotate(pose.rotation, 1);
    glColor3ub(rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_NORMAL_ARRAY);
    glVertexPointer(3, GL_FLOAT, sizeof(FwkVertex), &mesh.vertices[0].position);
    glNormalPointer(GL_FLOAT, sizeof(FwkVertex), &mesh.vertices[0].normal);
    glDrawElements(GL_TRIANGLES, GLsizei(mesh.indices.size()), GL_UNSIGNED_INT,
                   mesh.indices.data());
    glPopMatrix();
}
