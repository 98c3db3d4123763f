// What a fluid layer shows.
#include "fluid/layer.h"
#include "fluid/picture.h"

void wick_fluid_measure(const wick_layer *layer, wick_draw_needs *needs)
{
    const wick_gas *gas = ((const wick_fluid *)layer)->gas;
    if (gas) {
        wick_gas_picture_measure(gas, needs);
    }
}

void wick_fluid_draw(const wick_layer *layer, const wick_placement *placement, wick_builder *builder)
{
    const wick_stage *stage = layer->stage;
    wick_frame frame = wick_fluid_frame(layer, stage->now);
    wick_gas_picture picture = {
        .gas = ((const wick_fluid *)layer)->gas,
        .look = &layer->description->fluid.look,
        .frame = {frame.position, frame.rotation, 1},
        .cell_size = frame.scale,
        .moment = {stage->now, stage->period},
        .lead = wick_stage_lead(stage) * stage->tick_seconds,
        .isa = stage->services->isa,
    };
    if (picture.gas) {
        wick_gas_picture_draw(&picture, placement, builder);
    }
}
