// Where the particles of a PixiJS emitter are born, and how they fly and turn. Here y and all angles change sign.
#include <math.h>

#include "effect/table.h"
#include "io/import/pixi_curve.h"
#include "io/import/pixi_emitter.h"

static json_object *mirrored(wick_pixi_range range)
{
    return wick_import_range(0 - range.from, 0 - range.to);
}

static json_object *place_at(double x, double y)
{
    return wick_import_vector(x, 0 - y);
}

static json_object *add_shape(wick_import *import, json_object *keys, const char *type)
{
    json_object *shape = wick_import_object(import, keys, "shape");
    wick_import_set(import, shape, "type", json_object_new_string(type));
    return shape;
}

static bool has_radius(const wick_pixi_emitter *emitter)
{
    return emitter->radius.from != 0 || emitter->radius.to != 0;
}

static void write_torus(wick_import *import, wick_pixi_range radius, json_object *keys)
{
    double outer = fmax(fabs(radius.from), fabs(radius.to)), inner = fmin(fabs(radius.from), fabs(radius.to));
    if (radius.from * radius.to < 0) {
        wick_import_note(import, "radius", "the two radii differ in sign, so the larger gives a whole disc");
        inner = 0;
    }
    json_object *shape = add_shape(import, keys, inner > 0 ? "ring" : "disc");
    wick_import_set(import, shape, "radius", wick_import_number(outer));
    if (inner > 0 && inner < outer) {
        wick_import_set(import, shape, "inner_radius", wick_import_number(inner));
    }
    wick_import_set(import, shape, "dense_center", json_object_new_boolean(inner < outer));
}

// Returns its length. If `points` is not NULL, they are added to it.
static double trace_piece(wick_pixi_node piece, json_object *points)
{
    double length = 0, last_x = 0, last_y = 0;
    int count = wick_pixi_count_up_to(piece, WICK_MAX_POLYLINE_POINTS);
    for (int i = 0; i < count; i++) {
        wick_pixi_node point = wick_pixi_item(piece, i);
        double x = wick_pixi_number(point, "x", 0), y = wick_pixi_number(point, "y", 0);
        length += i > 0 ? sqrt((x - last_x) * (x - last_x) + (y - last_y) * (y - last_y)) : 0;
        last_x = x;
        last_y = y;
        if (points) {
            wick_import_append(piece.file->import, points, place_at(x, y));
        }
    }
    return length;
}

static void write_chain(wick_pixi_node chain, wick_pixi_parts *places)
{
    wick_import *import = chain.file->import;
    bool nested = json_object_is_type(wick_pixi_item(chain, 0).value, json_type_array);
    int count = nested ? wick_pixi_count_up_to(chain, WICK_PIXI_MOST_PARTS) : 1;
    double total = 0;
    for (int i = 0; i < count; i++) {
        wick_pixi_node piece = nested ? wick_pixi_item(chain, i) : chain;
        double length = trace_piece(piece, NULL);
        // A lone piece gives its place even if it has no length.
        if (length > 0 || (count == 1 && wick_pixi_count(piece) > 1)) {
            json_object *shape = add_shape(import, wick_pixi_add_part(places, length), "polyline");
            trace_piece(piece, wick_import_list(import, shape, "points"));
            total += length;
        }
    }
    for (int i = 0; i < places->count; i++) {
        places->shares[i] = total > 0 ? places->shares[i] / total : 1;
    }
}

static void write_place(const wick_pixi_emitter *emitter, json_object *common, wick_pixi_parts *places)
{
    wick_import *import = emitter->config.file->import;
    wick_pixi_node position = wick_pixi_member(emitter->config, "pos"), data = emitter->shape_data;
    double x = wick_pixi_number(position, "x", 0), y = wick_pixi_number(position, "y", 0);
    if (emitter->shape == WICK_PIXI_RECTANGLE || emitter->shape == WICK_PIXI_TORUS) {
        x += wick_pixi_number(data, "x", 0);
        y += wick_pixi_number(data, "y", 0);
    }
    if (emitter->shape == WICK_PIXI_RECTANGLE) {
        double width = wick_pixi_number(data, "w", 0), height = wick_pixi_number(data, "h", 0);
        wick_import_set(import, add_shape(import, common, "box"), "size",
                        wick_import_vector(fabs(width), fabs(height)));
        x += width / 2;
        y += height / 2;
    } else if (emitter->shape == WICK_PIXI_TORUS && has_radius(emitter)) {
        write_torus(import, emitter->radius, common);
    } else if (emitter->shape == WICK_PIXI_CHAIN) {
        write_chain(data, places);
    }
    wick_import_set(import, common, "position", place_at(x, y));
    if (places->count == 0) {
        wick_pixi_add_part(places, 1);
    }
}

static void write_direction(const wick_pixi_emitter *emitter, json_object *common)
{
    wick_import *import = emitter->config.file->import;
    double turn = emitter->burst_start;
    bool any_way = emitter->has_burst && emitter->burst_spacing == 0;
    if (emitter->launches_outward && has_radius(emitter)) {
        wick_import_set(import, common, "launch", json_object_new_string("outward"));
        // A negative radius puts the particle across the center from where it points.
        turn += emitter->radius.from + emitter->radius.to < 0 ? 180 : 0;
    } else {
        any_way = any_way || emitter->launches_outward;
    }
    wick_pixi_range angle = {emitter->angle.from + turn, emitter->angle.to + turn};
    wick_import_set(import, common, "angle", any_way ? wick_import_range(0, 360) : mirrored(angle));

    if (emitter->burst_distance != 0) {
        wick_import_set(import, common, "distance", wick_import_number(emitter->burst_distance));
        if (fmod(emitter->angle.from, 360) != 0 || emitter->angle.to != emitter->angle.from) {
            wick_import_note(import, "spawnBurst", "the start rotation turns the place of birth too");
        }
    }
}

static void write_flight(const wick_pixi_emitter *emitter, json_object *common)
{
    wick_import *import = emitter->config.file->import;
    wick_pixi_curve curve = wick_pixi_read_curve(emitter->speed.curve, wick_pixi_member(emitter->config, "ease"),
                                                 emitter->follows_path ? WICK_PIXI_PATH_SPEED : WICK_PIXI_SPEED);
    wick_pixi_range factor = emitter->speed.factor;
    wick_import_set(import, common, "speed",
                    wick_import_range(curve.value[0] * factor.from, curve.value[0] * factor.to));
    if (curve.keys) {
        wick_import_set(import, common, "speed_over_life", curve.keys);
    }
    if (emitter->acceleration.value) {
        json_object *pull = wick_import_object(import, common, "acceleration");
        wick_import_set(import, pull, "x", wick_import_number(wick_pixi_number(emitter->acceleration, "x", 0)));
        wick_import_set(import, pull, "y", wick_import_number(0 - wick_pixi_number(emitter->acceleration, "y", 0)));
    }
    if (emitter->speed_limit > 0 && emitter->speed_limit <= WICK_LARGEST) {
        wick_import_set(import, common, "speed_limit", wick_import_number(emitter->speed_limit));
    }
}

static void write_rotation(const wick_pixi_emitter *emitter, json_object *common)
{
    wick_import *import = emitter->config.file->import;
    if (emitter->faces_velocity) {
        wick_import_set(import, common, "rotation_from", json_object_new_string("heading"));
        return;
    }
    if (emitter->has_own_rotation) {
        wick_import_set(import, common, "rotation", wick_import_number(0 - emitter->own_rotation));
    } else {
        wick_import_set(import, common, "rotation_from", json_object_new_string("launch"));
    }
    wick_import_set(import, common, "spin", mirrored(emitter->spin));
    wick_import_set(import, common, "spin_acceleration", wick_import_number(0 - emitter->spin_acceleration));
}

void wick_pixi_write_motion(const wick_pixi_emitter *emitter, json_object *common, wick_pixi_parts *places)
{
    write_place(emitter, common, places);
    write_direction(emitter, common);
    write_flight(emitter, common);
    write_rotation(emitter, common);
}
