// A board and a strip for the manual's sketches: it runs one for a second, and fails unless an LED is then lit.
#include <algorithm>
#include <cstdint>
#include <vector>

enum {
    NEO_GRB,
    NEO_KHZ800,
};

static uint32_t clock_milliseconds;
static bool shows_light;

static uint32_t millis()
{
    return clock_milliseconds;
}

struct Adafruit_NeoPixel {
    std::vector<uint8_t> bytes;
    bool has_begun = false;

    Adafruit_NeoPixel(uint16_t count, int16_t, uint16_t) : bytes(3 * count)
    {
    }

    void begin()
    {
        has_begun = true;
    }

    uint8_t *getPixels()
    {
        return bytes.data();
    }

    uint16_t numPixels() const
    {
        return (uint16_t)(bytes.size() / 3);
    }

    void show()
    {
        shows_light = has_begun && *std::max_element(bytes.begin(), bytes.end()) > 0;
    }
};

void setup();
void loop();

int main()
{
    setup();
    for (; clock_milliseconds < 1000; clock_milliseconds += 20) {
        loop();
    }
    return shows_light ? 0 : 1;
}
