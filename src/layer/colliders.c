#include "layer/colliders.h"

#include "base/hash.h"
#include "layer/frames.h"

// Of the power of two below the largest coordinate: 64 steps of a float.
#define SKIN 0x1p-17f

// A collider that was last seen more ticks ago than this, as by an instance that was paused, has jumped.
#define LONGEST_ABSENCE 16

#define FETCH_AHEAD 16

// One list of colliders on its way into a layer.
typedef struct gathering {
    const wick_layer *layer;
    wick_obstacles *obstacles;
    size_t earlier_count, earlier_next; // Of the last tick's.
    bool in_place;                      // So far the list is the same, and each is written over its last.
    uint64_t stillness;                 // A hash of what the layer adds to the host's colliders, or 0 if it moves.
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

static bool is_same(const gathering *job, const wick_placed_collider *earlier, int index)
{
    return earlier->contact.owner == job->owner->id && earlier->index == index && earlier->own == job->own;
}

// NULL if it is new. They keep their order from tick to tick, so the search goes on from the last one found.
static const wick_placed_collider *find_earlier(gathering *job, int index)
{
    const wick_placed_collider *items = job->obstacles->items.data, *earlier = job->obstacles->spare.data;
    size_t next = job->earlier_next, end = job->earlier_count;
    if (job->in_place && next < end) {
        if (is_same(job, &items[next], index)) {
            return &items[job->earlier_next++];
        }
        memcpy((wick_placed_collider *)earlier + next, items + next, (end - next) * sizeof *items);
        job->in_place = false;
    }
    for (size_t i = next; i < end; i++) {
        if (is_same(job, &earlier[i], index)) {
            job->earlier_next = i + 1;
            return &earlier[i];
        }
    }
    return NULL;
}

// A tick that ends after the update sees the collider where the update leaves it, and the next tick sweeps the rest.
static int64_t time_seen(const wick_stage *stage)
{
    return WICK_MIN(stage->tick_end, stage->path.end);
}

// `earlier` may be NULL, or `placed` itself.
static void set_motion(const gathering *job, const wick_collider *collider, const wick_placed_collider *earlier,
                       wick_placed_collider *placed)
{
    const wick_stage *stage = job->layer->stage;
    wick_obstacle *obstacle = &placed->obstacle;
    int64_t end = time_seen(stage), seen = owners_time(job, end);
    wick_frame own = own_frame(collider), anchor = anchor_at(job, collider, end);

    // How long the move from `before` to `after` took.
    double ticks_per_unit = stage->pace / (job->owner->pace * (double)stage->tick);
    double ticks = earlier ? (double)(seen - earlier->seen) * ticks_per_unit : INFINITY;
    bool follows = earlier && ticks <= LONGEST_ABSENCE;
    if (follows && same_pose(earlier->anchor, anchor)) {
        obstacle->before = earlier->obstacle.after;
        ticks = 1;
    } else {
        wick_frame start = anchor_at(job, collider, stage->from - 1);
        obstacle->before = follows ? earlier->obstacle.after : wick_frame_product(&start, &own);
        if (!follows || same_pose(earlier->anchor, start)) {
            ticks = (double)(end - (stage->from - 1)) / (double)stage->tick;
        }
    }
    placed->anchor = anchor;
    placed->seen = seen;
    obstacle->after = wick_frame_product(&anchor, &own);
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

// Adds a collider to the list. `stillness` is what it is given if it turns out not to move.
static WICK_NOINLINE void place(gathering *job, const wick_collider *collider, int index, uint64_t stillness)
{
    const wick_layer *layer = job->layer;
    const wick_stage *stage = layer->stage, *owner = job->owner;
    wick_obstacles *all = job->obstacles;
    const wick_mesh_tree *tree = tree_of(collider);
    if ((collider->type == WICK_COLLIDER_MESH && !(tree && tree->count > 0)) ||
        !wick_buffer_reserve(&all->items, all->count + 1, sizeof(wick_placed_collider), &stage->services->allocator)) {
        return;
    }
    uint32_t jumps = owner->jumps + (owner != stage && wick_layer_is_local(layer) ? stage->jumps : 0);
    const wick_placed_collider *earlier = find_earlier(job, index);
    earlier = earlier && earlier->jumps == jumps && earlier->obstacle.type == collider->type ? earlier : NULL;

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
    placed->index = index;
    placed->own = job->own;
    placed->influence = job->influence;
    placed->jumps = jumps;
    set_motion(job, collider, earlier, placed);
    set_shape(collider, stage->description->planar, obstacle);
    placed->stillness = obstacle->moves ? 0 : stillness;
}

WICK_INLINE void gather(gathering *job, const wick_collider_list *list)
{
    wick_obstacles *all = job->obstacles;
    for (int i = 0; i < list->count; i++) {
        uint64_t own = job->owner == job->layer->stage ? 0 : job->owner->stillness;
        uint64_t stillness = own && job->stillness ? own + job->stillness + (uint64_t)i : 0;
        size_t at = all->count;
        wick_placed_collider *placed = all->items.data;
        if (stillness && job->in_place && at < job->earlier_count && placed[at].stillness == stillness) {
            WICK_PREFETCH(&placed[WICK_MIN(at + FETCH_AHEAD, job->earlier_count - 1)]);
            placed[at].seen = owners_time(job, time_seen(job->layer->stage));
            placed[at].influence = job->influence;
            job->earlier_next = all->count = at + 1;
        } else {
            place(job, &list->items[i], i, stillness);
        }
        if (all->count > at) {
            const wick_obstacle *obstacle = &((const wick_placed_collider *)all->items.data)[at].obstacle;
            bool senses = obstacle->response == WICK_RESPONSE_SENSE;
            all->moving |= obstacle->moves;
            all->sensing |= senses;
            all->cuttable |= !senses && !obstacle->moves && !wick_obstacle_is_endless(obstacle);
        }
    }
}

static uint64_t hash_floats(uint64_t hash, float a, float b)
{
    return wick_hash_add(hash, (uint64_t)wick_vf_bits(a) << 32 | wick_vf_bits(b));
}

static uint64_t hash_units(uint64_t hash, const wick_stage *stage)
{
    return hash_floats(hash_floats(hash, stage->origin.x, stage->origin.y), stage->origin.z, stage->meters);
}

uint64_t wick_stage_stillness(const wick_stage *influence)
{
    const wick_collider_list *list = &influence->description->colliders;
    const wick_path *path = &influence->path;
    if (list->count == 0 || !wick_vec3_equal(path->velocity, (wick_vec3){0}) ||
        !wick_quat_equal(path->first_rotation, path->last_rotation)) {
        return 0;
    }
    wick_frame frame = wick_emitter_frame(influence, path->end);
    uint64_t hash = wick_hash_add(wick_hash_add(wick_hash_add(0, influence->id), influence->user), influence->jumps);
    hash = wick_hash_bytes(hash_units(hash, influence), &frame, sizeof frame);
    for (int i = 0; i < list->count; i++) {
        const wick_mesh_tree *tree = tree_of(&list->items[i]);
        hash = wick_hash_bytes(hash, &list->items[i], offsetof(wick_collider, file));
        hash = tree ? wick_hash_bytes(hash, &tree->bounds, sizeof tree->bounds) : hash;
    }
    return hash;
}

void wick_layer_gather_obstacles(const wick_layer *layer, const wick_collider_list *own, wick_obstacles *obstacles)
{
    const wick_stage *stage = layer->stage;
    // A change of size moves everything at once.
    bool follows = obstacles->size == stage->size && obstacles->spare.bytes >= obstacles->items.bytes;
    gathering job = {layer, obstacles, follows ? obstacles->count : 0, .in_place = true, .owner = stage};
    *obstacles = (wick_obstacles){.items = obstacles->items, .spare = obstacles->spare, .size = stage->size};
    gather(&job, &stage->description->colliders);
    job.own = true;
    gather(&job, own);
    job.own = false;
    if (stage->services->influence_count > 0 && !wick_layer_is_local(layer)) {
        job.stillness = hash_floats(hash_units(0, stage), layer->description->particles.collision_radius,
                                    stage->description->planar);
    }
    for (size_t cursor = 0; (job.owner = wick_next_influence(stage, &cursor));) {
        job.influence = cursor - 1;
        gather(&job, &job.owner->description->colliders);
    }
    // The next tick's room is taken now, so that the two always have the same.
    if (obstacles->spare.bytes < obstacles->items.bytes) {
        (void)wick_buffer_renew(&obstacles->spare, obstacles->items.bytes, 1, &stage->services->allocator);
    }
}

size_t wick_obstacles_find(const wick_obstacles *obstacles, size_t first, const wick_box *box)
{
    const wick_placed_collider *placed = obstacles->items.data;
    for (; first < obstacles->count; first++) {
        const wick_box *other = &placed[first].obstacle.bounds;
        if ((box->low.x <= other->high.x) & (other->low.x <= box->high.x) & (box->low.y <= other->high.y) &
            (other->low.y <= box->high.y) & (box->low.z <= other->high.z) & (other->low.z <= box->high.z)) {
            break;
        }
    }
    return first;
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
