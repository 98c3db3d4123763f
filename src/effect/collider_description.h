// What particles run into, as the simulation reads it.
#ifndef WICK_EFFECT_COLLIDER_DESCRIPTION_H
#define WICK_EFFECT_COLLIDER_DESCRIPTION_H

#include "effect/shape_description.h"
#include "effect/value_description.h"

typedef enum wick_collider_type {
    WICK_COLLIDER_PLANE,
    WICK_COLLIDER_SPHERE,
    WICK_COLLIDER_BOX,
    WICK_COLLIDER_MESH,
} wick_collider_type;

typedef enum wick_response {
    WICK_RESPONSE_BOUNCE,
    WICK_RESPONSE_KILL,
    WICK_RESPONSE_SENSE,
} wick_response;

typedef struct wick_collider {
    wick_collider_type type;
    char name[WICK_NAME_SIZE]; // May be empty.
    wick_anchor space;
    wick_vec3 position;
    wick_vec3 normal;   // Plane. Of any length but 0.
    float radius;       // Sphere.
    wick_vec3 size;     // Box: its full extent.
    wick_vec3 rotation; // Box and mesh: degrees about X, then Y, then Z.
    float scale;        // Mesh.
    bool inside;        // Sphere and box.
    wick_response response;
    float bounce, friction;
    wick_named_mesh file; // Mesh.
} wick_collider;

typedef struct wick_collider_list {
    wick_collider *items;
    int count;
} wick_collider_list;

#endif
