// Arduino finds a library by the headers at the top of its source folder, so sketches include this one.
#include <wick/heat.h>
