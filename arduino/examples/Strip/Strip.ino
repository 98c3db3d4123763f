// A flame on an upright strip of 144 APA102 (DotStar) or SK9822 LEDs, fed from below: data on MOSI, clock on SCK.
// For other LEDs, set their channel order and hand `bytes` to their driver in send().
#include <SPI.h>
#include <Wick.h>

#define LENGTH 144

static uint8_t memory[WICK_FIRE_BYTES(1, LENGTH)];
static uint8_t bytes[LENGTH * 3];
static wick_fire fire;
static wick_leds leds;

static void check(wick_heat_status status)
{
    while (status != WICK_HEAT_OK) {
        Serial.begin(9600);
        Serial.println(wick_heat_message(status));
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
    wick_fire_def grid = wick_default_fire_def(1, LENGTH);
    check(wick_fire_init(&fire, &grid, memory, sizeof memory));
    fire.settings.flame_height = 170;

    wick_led_def wiring = wick_default_led_def(1, LENGTH);
    wiring.first = WICK_LED_BOTTOM_LEFT;
    wiring.order = "BGR";
    wiring.brightness = 48; // Raise it only as far as the power supply allows.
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
