// Places on polylines, meshes and pictures, a vector at a time.
#ifndef WICK_SPACE_FIGURES_H
#define WICK_SPACE_FIGURES_H

#include "base/lanes_gather.h"
#include "base/lanes_pixels.h"
#include "base/srgb.h"
#include "space/solids.h"

// 2^32 over the golden ratio, whose multiples are the most even along a line.
#define WICK_EVEN_LINE_STEP 0x9e3779b9U

WICK_INLINE void wick_gather_records(const void *records, wick_vi first_word, wick_vu words[4])
{
    int32_t index[WICK_LANES];
    wick_vi_store(index, first_word);
    wick_vu_gather_quads(records, index, words);
}

// `fourth` gets the word after each.
WICK_INLINE wick_vf3 wick_gather_points(const void *points, wick_vi first_word, wick_vf *fourth)
{
    wick_vu words[4];
    wick_gather_records(points, first_word, words);
    *fourth = wick_vf_from_bits(words[3]);
    return (wick_vf3){wick_vf_from_bits(words[0]), wick_vf_from_bits(words[1]), wick_vf_from_bits(words[2])};
}

// All 32 bits, since there may be millions of items to pick from.
WICK_INLINE wick_vu wick_shape_ticket(const wick_shape *shape, wick_vu key, wick_vu ordinal, uint32_t even_step)
{
    return shape->even ? ordinal * even_step : wick_scramble(key + WICK_RANDOM_MORE_SHAPE * 0x9e3779b9U);
}

// In place of the normal it gives the way along the polyline.
WICK_INLINE wick_birthplace wick_polyline_birthplace(const wick_shape *shape, wick_vu key, wick_vu ordinal)
{
    const wick_corner *corners = shape->points.items;
    int count = shape->points.count;
    wick_vf share = wick_fraction(wick_shape_ticket(shape, key, ordinal, WICK_EVEN_LINE_STEP));
    wick_vi corner = wick_vi_all(0);
    for (int span = count - !shape->closed; span > 1; span -= span / 2) {
        wick_vi middle = corner + span / 2;
        corner = wick_vi_select(wick_vf_at_most(wick_vf_gather(&corners->reached, middle * 4), share), middle, corner);
    }
    wick_mask goes_on = wick_vi_less(corner + 1, wick_vi_all(count));
    wick_vf start, end;
    wick_vf3 from = wick_gather_points(corners, corner * 4, &start);
    wick_vf3 along = wick_vf3_subtract(wick_gather_points(corners, ((corner + 1) & goes_on) * 4, &end), from);
    end = wick_vf_select(goes_on, end, wick_vf_all(1));
    return (wick_birthplace){wick_vf3_step(from, along, wick_ratio(share - start, end - start)), along};
}

WICK_INLINE wick_birthplace wick_mesh_birthplace(const wick_shape *shape, wick_vu key, wick_vu ordinal)
{
    const wick_mesh *mesh = shape->file.mesh;
    wick_vf within, unused, across = wick_shape_numbers(shape, false, key, ordinal).y;
    wick_vi triangle =
        wick_odds_pick(&mesh->areas, wick_shape_ticket(shape, key, ordinal, WICK_EVEN_SQUARE_STEP), &within);
    wick_vu indices[4];
    wick_gather_records(mesh->triangles.indices, triangle * 3, indices);
    wick_vf3 a = wick_gather_points(mesh->triangles.positions, (wick_vi)indices[0] * 3, &unused);
    wick_vf3 b = wick_gather_points(mesh->triangles.positions, (wick_vi)indices[1] * 3, &unused);
    wick_vf3 c = wick_gather_points(mesh->triangles.positions, (wick_vi)indices[2] * 3, &unused);
    wick_vf3 first = wick_vf3_subtract(b, a), second = wick_vf3_subtract(c, b);
    float scale = shape->scale;
    if (shape->fit > 0) {
        a = wick_vf3_subtract(a, wick_vf3_all(mesh->center));
        scale *= shape->fit / mesh->extent;
    }
    // A triangle among millions has few tickets, too few to place a birth within it.
    within = shape->even ? within : wick_random(key, WICK_RANDOM_SHAPE);
    wick_vf3 place = wick_vf3_step(a, wick_vf3_step(first, second, across), wick_vf_sqrt(within));
    return (wick_birthplace){wick_vf3_scale(place, wick_vf_all(scale)), wick_vf3_cross(first, second)};
}

// `pixel` gets the index of each one's pixel.
WICK_INLINE wick_birthplace wick_picture_birthplace(const wick_shape *shape, wick_vu key, wick_vu ordinal,
                                                    wick_vi *pixel)
{
    const wick_picture *picture = shape->picture;
    float width = (float)picture->rows.width, height = (float)picture->rows.height;
    wick_vf within;
    wick_vi item = wick_odds_pick(&picture->odds, wick_shape_ticket(shape, key, ordinal, WICK_EVEN_LINE_STEP), &within);
    wick_vi place = wick_odds_gather(picture->places, item), column = place & 0xffff, row = place >> 16;
    *pixel = row * picture->rows.width + column;
    wick_vf x = shape->even ? within : wick_random(key, WICK_RANDOM_SHAPE);
    wick_vf y = wick_shape_numbers(shape, false, key, ordinal).y, zero = wick_vf_all(0);
    float pitch = shape->height / (shape->type == WICK_SHAPE_TEXT ? shape->font_pixels : height);
    return (wick_birthplace){{(wick_vi_to_float(column) - 0.5f * width + x) * pitch,
                              (0.5f * height - wick_vi_to_float(row) - y) * pitch, zero},
                             {zero, zero, wick_vf_all(1)}};
}

// In linear light.
WICK_INLINE wick_vf3 wick_picture_color(const wick_picture *picture, wick_vi pixel)
{
    wick_vu bytes = (wick_vu)wick_odds_gather((const int32_t *)picture->rows.bytes, pixel);
    return (wick_vf3){wick_srgb_to_linear(wick_vi_to_float(wick_pixel_channel(bytes, 0)) / 255.0f),
                      wick_srgb_to_linear(wick_vi_to_float(wick_pixel_channel(bytes, 1)) / 255.0f),
                      wick_srgb_to_linear(wick_vi_to_float(wick_pixel_channel(bytes, 2)) / 255.0f)};
}

#endif
