// Fire on a 16x16 matrix of APA102 (DotStar) or SK9822 LEDs, with data on the MOSI pin and clock on SCK.
// For other LEDs, set their channel order and hand `bytes` to their driver in send().
#include <SPI.h>
#include <Wick.h>

#define WIDTH 16
#define HEIGHT 16

// An Uno has no room to blend between steps, or to print errors.
#if defined(RAMEND) && RAMEND < 0x1000
#define ROOMY 0
#else
#define ROOMY 1
#endif

static uint8_t memory[WICK_FIRE_BYTES(WIDTH, HEIGHT) + ROOMY * WICK_FIRE_EXTRA_BYTES(WIDTH, HEIGHT)];
static uint8_t bytes[WIDTH * HEIGHT * 3];
static wick_fire fire;
static wick_leds leds;

static void check(wick_heat_status status)
{
    while (status != WICK_HEAT_OK) {
#if ROOMY
        Serial.begin(9600);
        Serial.println(wick_heat_message(status));
#endif
        delay(1000);
    }
}

static void send()
{
    SPI.beginTransaction(SPISettings(4000000, MSBFIRST, SPI_MODE0));
    for (int i = 0; i < 4; i++) {
        SPI.transfer(0);
    }
    for (size_t i = 0; i < sizeof bytes; i++) {
        if (i % 3 == 0) {
            SPI.transfer(0xff); // Begins an LED, at full current.
        }
        SPI.transfer(bytes[i]);
    }
    // Each LED delays the data by half a clock, and an SK9822 waits for four more zeros.
    for (size_t i = 0; i < sizeof bytes / 3 / 16 + 5; i++) {
        SPI.transfer(0);
    }
    SPI.endTransaction();
}

void setup()
{
    wick_fire_def grid = wick_default_fire_def(WIDTH, HEIGHT);
    grid.smooth = ROOMY;
    check(wick_fire_init(&fire, &grid, memory, sizeof memory));

    wick_led_def wiring = wick_default_led_def(WIDTH, HEIGHT);
    wiring.first = WICK_LED_TOP_LEFT;
    wiring.serpentine = true;
    wiring.order = "BGR";
    wiring.brightness = 32; // Raise it only as far as the power supply allows.
    check(wick_leds_init(&leds, &wiring));
    SPI.begin();
}

void loop()
{
    static uint32_t last;
    uint32_t now = millis();
    wick_fire_advance(&fire, now - last);
    last = now;
    check(wick_fire_draw_leds(&fire, &leds, bytes, sizeof bytes));
    send();
}
