#include "layer/colliders.h"

#include "layer/frames.h"

// Of the power of two below the largest coordinate: 64 steps of a float.
#define SKIN 0x1p-17f

// A collider that was last seen more ticks ago than this, as by an instance that was paused, has jumped.
#define LONGEST_ABSENCE 16

// One list of colliders on its way into a layer.
typedef struct gathering {
    const wick_layer *layer;
    wick_obstacles *obstacles;
    size_t earlier_count, earlier_next; // Of the last tick's.
    const wick_stage *owner;
    size_t influence;
    bool own;
} gathering;

static const wick_mesh_tree *tree_of(const wick_collider *collider)
{
    return collider->type == WICK_COLLIDER_MESH && collider->file.mesh ? collider->file.mesh->tree : NULL;
}

static wick_frame own_frame(const wick_collider *collider)
{
    return (wick_frame){collider->position, wick_quat_from_angles(collider->rotation),
                        collider->type == WICK_COLLIDER_MESH ? collider->scale : 1};
}

// From the coordinates that the collider is written in to the layer's.
static wick_frame anchor_at(const gathering *job, const wick_collider *collider, int64_t time)
{
    return job->owner == job->layer->stage ? wick_anchor_frame(job->layer, collider->space, time)
                                           : wick_influence_frame(job->layer, job->owner, time);
}

static bool same_pose(wick_frame a, wick_frame b)
{
    return wick_vec3_equal(a.position, b.position) && wick_quat_equal(a.rotation, b.rotation);
}

static int64_t owners_time(const gathering *job, int64_t time)
{
    const wick_stage *stage = job->layer->stage;
    return job->owner == stage ? time : wick_influence_time(stage, job->owner, time);
}

// They keep their order from tick to tick, so the search goes on from the last one found.
static const wick_placed_collider *find_earlier(gathering *job, const wick_placed_collider *placed)
{
    const wick_placed_collider *earlier = job->obstacles->spare.data;
    for (size_t i = job->earlier_next; i < job->earlier_count; i++) {
        if (earlier[i].contact.owner == placed->contact.owner && earlier[i].index == placed->index &&
            earlier[i].own == placed->own) {
            job->earlier_next = i + 1;
            return earlier[i].jumps == placed->jumps && earlier[i].obstacle.type == placed->obstacle.type ? &earlier[i]
                                                                                                          : NULL;
        }
    }
    return NULL;
}

// A tick that ends after the update sees the collider where the update leaves it, and the next tick sweeps the rest.
static void set_motion(gathering *job, const wick_collider *collider, wick_placed_collider *placed)
{
    const wick_stage *stage = job->layer->stage;
    wick_obstacle *obstacle = &placed->obstacle;
    int64_t end = WICK_MIN(stage->tick_end, stage->path.end);
    wick_frame own = own_frame(collider);
    placed->anchor = anchor_at(job, collider, end);
    placed->seen = owners_time(job, end);
    obstacle->after = wick_frame_product(&placed->anchor, &own);

    // How long the move from `before` to `after` took.
    const wick_placed_collider *earlier = find_earlier(job, placed);
    double ticks_per_unit = stage->pace / (job->owner->pace * (double)stage->tick);
    double ticks = earlier ? (double)(placed->seen - earlier->seen) * ticks_per_unit : INFINITY;
    bool follows = earlier && ticks <= LONGEST_ABSENCE;
    if (follows && same_pose(earlier->anchor, placed->anchor)) {
        obstacle->before = earlier->obstacle.after;
        ticks = 1;
    } else {
        wick_frame start = anchor_at(job, collider, stage->from - 1);
        obstacle->before = follows ? earlier->obstacle.after : wick_frame_product(&start, &own);
        if (!follows || same_pose(earlier->anchor, start)) {
            ticks = (double)(end - (stage->from - 1)) / (double)stage->tick;
        }
    }
    obstacle->rate = stage->tick_rate / (float)WICK_MAX(ticks, 1.0 / 16);

    wick_quat a = obstacle->before.rotation, b = obstacle->after.rotation;
    if (a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0) {
        a = obstacle->before.rotation = (wick_quat){-a.x, -a.y, -a.z, -a.w};
    }
    obstacle->turns = !wick_quat_equal(a, b);
    obstacle->moves = obstacle->turns || !wick_vec3_equal(obstacle->before.position, obstacle->after.position);
    obstacle->turned =
        obstacle->turns ||
        (wick_quat_turns(b) && (collider->type == WICK_COLLIDER_BOX || collider->type == WICK_COLLIDER_MESH));
}

static float largest_coordinate(wick_box box)
{
    return WICK_MAX(wick_vf3_largest(wick_vf3_abs(wick_vf3_all(box.low))),
                    wick_vf3_largest(wick_vf3_abs(wick_vf3_all(box.high))));
}

// Around a box of the obstacle's space, all through the tick.
static wick_box swept_box(const wick_obstacle *obstacle, wick_box box)
{
    if (obstacle->turns && obstacle->type != WICK_COLLIDER_SPHERE) {
        wick_box either = wick_box_union(box, (wick_box){wick_vec3_scale(box.high, -1), wick_vec3_scale(box.low, -1)});
        float reach = (float)wick_vec3_length(either.high);
        box = (wick_box){{-reach, -reach, -reach}, {reach, reach, reach}};
    } else if (obstacle->turned && !obstacle->turns) {
        box = wick_box_in_frame(box, &(wick_frame){.rotation = obstacle->after.rotation, .scale = 1});
    }
    wick_vec3 a = obstacle->before.position, b = obstacle->after.position;
    wick_box places = wick_box_union((wick_box){a, a}, (wick_box){b, b});
    return (wick_box){wick_vec3_add(box.low, places.low), wick_vec3_add(box.high, places.high)};
}

static wick_box grown(wick_box box, float by)
{
    return (wick_box){wick_vec3_step(box.low, (wick_vec3){1, 1, 1}, -by),
                      wick_vec3_step(box.high, (wick_vec3){1, 1, 1}, by)};
}

static void set_shape(const wick_collider *collider, bool planar, wick_obstacle *obstacle)
{
    const wick_frame *frame = &obstacle->after;
    wick_quat own_axes = obstacle->turned ? frame->rotation : WICK_UPRIGHT;
    if (collider->type == WICK_COLLIDER_PLANE) {
        obstacle->normal = wick_vec3_normalize(obstacle->turned ? collider->normal
                                                                : wick_vec3_turn(frame->rotation, collider->normal));
    } else if (collider->type == WICK_COLLIDER_SPHERE) {
        obstacle->half = wick_vec3_scale((wick_vec3){1, 1, 1}, collider->radius * frame->scale);
    } else if (collider->type == WICK_COLLIDER_BOX) {
        obstacle->half = wick_vec3_scale(collider->size, 0.5f * frame->scale);
    }
    wick_box box = {wick_vec3_scale(obstacle->half, -1), obstacle->half};
    const wick_mesh_tree *tree = tree_of(collider);
    if (tree) {
        box = (wick_box){wick_vec3_scale(tree->bounds.low, frame->scale),
                         wick_vec3_scale(tree->bounds.high, frame->scale)};
    }
    wick_box swept = swept_box(obstacle, grown(box, obstacle->radius));
    float largest = WICK_MAX(largest_coordinate(swept), largest_coordinate(box));
    largest = WICK_MAX(largest, collider->type == WICK_COLLIDER_PLANE ? 1 : 1.0f / 16);
    obstacle->skin = wick_vf_from_bits(wick_vf_bits(largest) & 0x7f800000U) * SKIN;
    obstacle->bounds = grown(swept, wick_obstacle_is_endless(obstacle) ? INFINITY : 8 * obstacle->skin);
    if (planar) {
        obstacle->depth = wick_vec3_turn(wick_quat_inverse(own_axes), (wick_vec3){0, 0, 1});
        obstacle->bottomless = collider->type == WICK_COLLIDER_BOX && fabsf(obstacle->depth.z) >= 0.9999f;
        // So that one with no depth still stands in the plane.
        obstacle->half.z += obstacle->bottomless ? obstacle->skin : 0;
    }
}

static void gather(gathering *job, const wick_collider_list *list)
{
    const wick_layer *layer = job->layer;
    const wick_stage *stage = layer->stage, *owner = job->owner;
    wick_obstacles *all = job->obstacles;
    for (int i = 0; i < list->count; i++) {
        const wick_collider *collider = &list->items[i];
        const wick_mesh_tree *tree = tree_of(collider);
        if ((collider->type == WICK_COLLIDER_MESH && !(tree && tree->count > 0)) ||
            !wick_buffer_reserve(&all->items, all->count + 1, sizeof(wick_placed_collider),
                                 &stage->services->allocator)) {
            continue;
        }
        wick_placed_collider *placed = (wick_placed_collider *)all->items.data + all->count++;
        wick_obstacle *obstacle = &placed->obstacle;
        obstacle->type = collider->type;
        obstacle->response = collider->response;
        obstacle->inside = collider->inside;
        obstacle->bottomless = false;
        obstacle->normal = obstacle->half = obstacle->depth = (wick_vec3){0};
        obstacle->radius = layer->description->particles.collision_radius;
        obstacle->bounce = collider->bounce;
        obstacle->friction = collider->friction;
        memcpy(placed->contact.name, collider->name, sizeof collider->name);
        placed->contact.owner = owner->id;
        placed->contact.user = owner->user;
        placed->index = i;
        placed->own = job->own;
        placed->influence = job->influence;
        placed->jumps = owner->jumps + (owner != stage && wick_layer_is_local(layer) ? stage->jumps : 0);
        set_motion(job, collider, placed);
        set_shape(collider, stage->description->planar, obstacle);

        bool senses = collider->response == WICK_RESPONSE_SENSE;
        all->moving |= obstacle->moves;
        all->sensing |= senses;
        all->cuttable |= !senses && !obstacle->moves && !wick_obstacle_is_endless(obstacle);
    }
}

void wick_layer_gather_obstacles(const wick_layer *layer, const wick_collider_list *own, wick_obstacles *obstacles)
{
    const wick_stage *stage = layer->stage;
    // A change of size moves everything at once.
    gathering job = {layer, obstacles, obstacles->size == stage->size ? obstacles->count : 0, .owner = stage};
    *obstacles = (wick_obstacles){.items = obstacles->spare, .spare = obstacles->items, .size = stage->size};
    gather(&job, &stage->description->colliders);
    job.own = true;
    gather(&job, own);
    job.own = false;
    for (size_t cursor = 0; (job.owner = wick_next_influence(stage, &cursor));) {
        job.influence = cursor - 1;
        gather(&job, &job.owner->description->colliders);
    }
    // The next tick's room is taken now, so that the two always have the same.
    if (obstacles->spare.bytes < obstacles->items.bytes) {
        (void)wick_buffer_renew(&obstacles->spare, obstacles->items.bytes, 1, &stage->services->allocator);
    }
}

static const wick_stage *find_owner(const wick_stage *stage, const wick_placed_collider *placed)
{
    if (placed->contact.owner == stage->id) {
        return stage;
    }
    // Removing an earlier one moves it down the list.
    const wick_stage *const *influences = stage->services->influences.data;
    for (size_t i = WICK_MIN(placed->influence + 1, stage->services->influence_count); i-- > 0;) {
        if (influences[i]->id == placed->contact.owner) {
            return influences[i];
        }
    }
    return NULL;
}

const wick_mesh_tree *wick_layer_find_tree(const wick_layer *layer, const wick_collider_list *own,
                                           const wick_placed_collider *placed)
{
    const wick_stage *owner = find_owner(layer->stage, placed);
    if (!owner) {
        return NULL;
    }
    const wick_collider_list *list = placed->own ? own : &owner->description->colliders;
    return placed->index < list->count ? tree_of(&list->items[placed->index]) : NULL;
}

bool wick_obstacles_copy(wick_obstacles *to, const wick_obstacles *from, const wick_allocator *allocator)
{
    wick_obstacles copy = *from;
    to->count = 0;
    if (!wick_buffer_copy(&to->items, &from->items, from->count * sizeof(wick_placed_collider), allocator) ||
        !wick_buffer_copy(&to->spare, &from->spare, 0, allocator)) {
        return false;
    }
    copy.items = to->items;
    copy.spare = to->spare;
    *to = copy;
    return true;
}

void wick_obstacles_release(wick_obstacles *obstacles, const wick_allocator *allocator)
{
    wick_buffer_release(&obstacles->items, allocator);
    wick_buffer_release(&obstacles->spare, allocator);
}
