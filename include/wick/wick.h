/// Wick: real-time fire and particle effects. This header is the whole core library; <wick/io.h> adds files.
#ifndef WICK_WICK_H
#define WICK_WICK_H

#include <wick/bake.h>
#include <wick/baker.h>
#include <wick/base.h>
#include <wick/draw.h>
#include <wick/effect.h>
#include <wick/extension.h>
#include <wick/flat.h>
#include <wick/flipbook.h>
#include <wick/instance.h>
#include <wick/material.h>
#include <wick/raster.h>
#include <wick/view.h>
#include <wick/world.h>

#endif
