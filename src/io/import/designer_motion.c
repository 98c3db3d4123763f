// How the particles of a Particle Designer emitter move and turn.
#include <math.h>

#include "io/import/designer.h"

#define RADIUS_MODE 1
#define KEEP_RADIUS (-1)

static wick_designer_value times(wick_designer_value value, double sign)
{
    return (wick_designer_value){sign * value.mean, value.spread};
}

static bool is_zero(wick_designer_value value)
{
    return value.mean == 0 && value.spread == 0;
}

static void set_value(wick_designer *designer, json_object *object, const char *key, wick_designer_value value)
{
    wick_import_set(designer->import, object, key, wick_import_around(value.mean, value.spread));
}

static void set_unless_zero(wick_designer *designer, const char *key, wick_designer_value value)
{
    if (!is_zero(value)) {
        set_value(designer, designer->layer, key, value);
    }
}

// The file's angle and `turn`, mirrored if `up` is -1.
static void set_angle(wick_designer *designer, double turn, double up)
{
    wick_designer_value angle = wick_designer_varied(designer, "angle", "angleVariance");
    angle.mean = fmod(up * (angle.mean + turn), 360);
    angle.mean += angle.mean < 0 ? 360 : 0;
    set_value(designer, designer->layer, "angle", angle);
}

// `up` is -1 where the file's y points down, and `forward` is -1 where each step is taken backward.
static void translate_gravity_mode(wick_designer *designer, double up, double forward)
{
    wick_import *import = designer->import;
    double width = 2 * fabs(wick_designer_number(designer, "sourcePositionVariancex"));
    double height = 2 * fabs(wick_designer_number(designer, "sourcePositionVariancey"));
    if (width > 0 || height > 0) {
        json_object *shape = wick_import_object(import, designer->layer, "shape");
        wick_import_set(import, shape, "type", json_object_new_string("box"));
        wick_import_set(import, shape, "size", wick_import_vector(width, height));
    }

    wick_designer_value speed = wick_designer_varied(designer, "speed", "speedVariance");
    double heading = speed.mean < 0 ? -1 : 1;
    set_angle(designer, heading * forward < 0 ? 180 : 0, up);
    set_value(designer, designer->layer, "speed", times(speed, heading));

    static const char *const axes[][2] = {{"x", "gravityx"}, {"y", "gravityy"}};
    for (int i = 0; i < 2; i++) {
        double pull = forward * (i == 1 ? up : 1) * wick_designer_number(designer, axes[i][1]);
        if (pull != 0) {
            wick_import_set(import, wick_import_object(import, designer->layer, "acceleration"), axes[i][0],
                            wick_import_number(pull));
        }
    }
    set_unless_zero(designer, "radial_acceleration",
                    times(wick_designer_varied(designer, "radialAcceleration", "radialAccelVariance"), forward));
    set_unless_zero(
        designer, "tangential_acceleration",
        times(wick_designer_varied(designer, "tangentialAcceleration", "tangentialAccelVariance"), forward * up));
}

static void translate_radius_mode(wick_designer *designer, double up)
{
    bool is_cocos = designer->engine == WICK_DESIGNER_COCOS;
    wick_designer_value start = wick_designer_varied(designer, "maxRadius", "maxRadiusVariance");
    wick_designer_value end = wick_designer_varied(designer, "minRadius", "minRadiusVariance");
    wick_designer_value orbit = wick_designer_varied(designer, "rotatePerSecond", "rotatePerSecondVariance");
    const char *configuration = wick_designer_text(designer, "configName");
    if (is_cocos && configuration && *configuration) {
        start.mean = trunc(start.mean);
        end.mean = trunc(end.mean);
        orbit.mean = trunc(orbit.mean);
    }
    set_angle(designer, 180, up);
    set_unless_zero(designer, "distance", start);
    if (is_cocos && end.mean == KEEP_RADIUS) {
        wick_designer_set(designer, "speed", wick_import_number(0));
    } else {
        set_value(designer, designer->layer, "end_distance", end);
    }
    set_unless_zero(designer, "orbit", times(orbit, up));
}

// Whether sprites start out turned toward their launch.
static bool translate_facing(wick_designer *designer, double forward)
{
    wick_designer_value speed = wick_designer_varied(designer, "speed", "speedVariance");
    if (wick_designer_number(designer, "rotationIsDir") == 0) {
        return false;
    }
    if (!is_zero(speed)) {
        wick_designer_set(designer, "rotation_from", json_object_new_string("launch"));
        wick_designer_set(designer, "rotation", wick_import_number(forward < 0 ? 180 : 0));
    }
    if (speed.spread > fabs(speed.mean)) {
        wick_import_note(designer->import, "rotationIsDir", "a particle that flies backward is not turned around");
    }
    return true;
}

// Both engines turn sprites clockwise on the screen.
static void translate_rotation(wick_designer *designer, bool faces_launch)
{
    wick_designer_value start = times(wick_designer_varied(designer, "rotationStart", "rotationStartVariance"), -1);
    wick_designer_value end = times(wick_designer_varied(designer, "rotationEnd", "rotationEndVariance"), -1);
    if (!faces_launch) {
        set_unless_zero(designer, "rotation", start);
    }
    if (start.mean == end.mean && start.spread == 0 && end.spread == 0) {
        return;
    }
    json_object *change = wick_import_object(designer->import, designer->layer, "rotation_change");
    if (faces_launch) {
        // It still turns by the difference of two draws, from wherever it starts.
        end.mean += json_object_get_double(json_object_object_get(designer->layer, "rotation"));
        set_value(designer, change, "by", times(start, -1));
    }
    set_value(designer, change, "to", end);
}

// Particle Designer 2 may have shown such a file with y up, where Starling has it down.
static void note_mirroring(wick_designer *designer)
{
    wick_designer_value angle = wick_designer_varied(designer, "angle", "angleVariance");
    bool is_aimed = angle.spread < 180 && fmod(angle.mean, 180) != 0 && wick_designer_number(designer, "speed") != 0;
    if (wick_designer_number(designer, "yCoordFlipped") == 1 &&
        (is_aimed || wick_designer_number(designer, "gravityy") != 0)) {
        wick_import_note(designer->import, "yCoordFlipped",
                         "as in Starling, y points down; if it is upside down, negate angle and gravity y");
    }
}

void wick_designer_translate_motion(wick_designer *designer)
{
    bool is_cocos = designer->engine == WICK_DESIGNER_COCOS;
    double mode = trunc(wick_designer_number(designer, "emitterType"));
    if (is_cocos && mode != 0 && mode != RADIUS_MODE) {
        wick_import_refuse(designer->import, wick_designer_line(designer, "emitterType"),
                           "emitterType: expected 0 for gravity or 1 for radius, not %.0f", mode);
        designer->refused = true;
    }
    double flip = is_cocos && wick_designer_number(designer, "yCoordFlipped") < 0 ? -1 : 1, up = is_cocos ? 1 : -1;
    if (mode == RADIUS_MODE) {
        translate_radius_mode(designer, up * flip);
    } else {
        translate_gravity_mode(designer, up, flip);
    }
    if (!is_cocos && mode != RADIUS_MODE) {
        note_mirroring(designer);
    }
    translate_rotation(designer, is_cocos && mode != RADIUS_MODE && translate_facing(designer, flip));
}
