// What play sends to an LED controller, and writes where there is no terminal.
#include "cli/harness.h"

#include <arpa/inet.h>
#include <math.h>
#include <poll.h>

#define MOMENT "--time", "1", "--duration", "0.01"
#define MATRIX "--size", "64x32"

enum {
    WIDTH = 64,
    HEIGHT = 32,
    LEDS = WIDTH * HEIGHT,
    STRIP = 144,
    MOST_NUMBERED_LEDS = 4800,
    PATIENCE = 60000, // Milliseconds.
};

typedef struct receiver {
    int socket; // -1 if this machine lacks the family.
    char address[64];
    int sequence;
} receiver;

static receiver listen_on(int family)
{
    union {
        struct sockaddr any;
        struct sockaddr_in four;
        struct sockaddr_in6 six;
    } address = {.six = {.sin6_family = AF_INET6, .sin6_addr = IN6ADDR_LOOPBACK_INIT}};
    if (family == AF_INET) {
        address.four = (struct sockaddr_in){.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    }
    socklen_t size = family == AF_INET ? sizeof address.four : sizeof address.six;
    receiver made = {.socket = socket(family, SOCK_DGRAM | SOCK_CLOEXEC, 0)};
    if (bind(made.socket, &address.any, size) != 0 || getsockname(made.socket, &address.any, &size) != 0) {
        close(made.socket);
        made.socket = -1;
    }
    (void)snprintf(made.address, sizeof made.address, "%s:%d", family == AF_INET ? "127.0.0.1" : "[::1]",
                   ntohs(family == AF_INET ? address.four.sin_port : address.six.sin6_port));
    return made;
}

// Checks every header on the way.
static void receive(receiver *from, uint8_t *bytes, size_t leds)
{
    for (size_t offset = 0; offset < 3 * leds; offset += 1440) {
        size_t length = 3 * leds - offset < 1440 ? 3 * leds - offset : 1440;
        from->sequence = leds <= MOST_NUMBERED_LEDS ? from->sequence % 15 + 1 : 0;
        const uint8_t header[] = {offset + length == 3 * leds ? 0x41 : 0x40,
                                  (uint8_t)from->sequence,
                                  0x0b,
                                  1,
                                  0,
                                  0,
                                  (uint8_t)(offset >> 8),
                                  (uint8_t)offset,
                                  (uint8_t)(length >> 8),
                                  (uint8_t)length};
        uint8_t packet[2000];
        assert_int_equal(poll(&(struct pollfd){from->socket, POLLIN, 0}, 1, PATIENCE), 1);
        assert_int_equal(recv(from->socket, packet, sizeof packet, 0), sizeof header + length);
        assert_memory_equal(packet, header, sizeof header);
        memcpy(bytes + offset, packet + sizeof header, length);
    }
}

static void render_matrix(const char *effect, uint8_t rgb[3 * LEDS])
{
    succeeds("render", effect, MATRIX, MOMENT, "-o", "-");
    file frame = read_file("out");
    assert_int_equal(frame.size, 4 * LEDS);
    for (int i = 0; i < LEDS; i++) {
        memcpy(rgb + 3 * i, frame.data + 4 * i, 3);
    }
    free(frame.data);
}

static void a_matrix_gets_the_rendered_frame(void **state)
{
    (void)state;
    const char *const effects[] = {"campfire", "spray.json", "wall"};
    for (int i = 0; i < 3; i++) {
        uint8_t rendered[3 * LEDS];
        uint8_t received[3 * LEDS];
        receiver leds = listen_on(AF_INET);
        render_matrix(effects[i], rendered);
        for (int run = 0; run < 2; run++) {
            char named[64];
            (void)snprintf(named, sizeof named, "localhost%s", strchr(leds.address, ':'));
            succeeds("play", effects[i], "--ddp", run ? named : leds.address, MATRIX, MOMENT, "--gamma", "1");
            leds.sequence = 0;
            receive(&leds, received, LEDS);
            assert_memory_equal(received, rendered, sizeof rendered);
        }
        close(leds.socket);
    }
}

static void wiring_gamma_and_brightness_apply(void **state)
{
    (void)state;
    uint8_t rendered[3 * LEDS];
    uint8_t received[3 * LEDS];
    receiver leds = listen_on(AF_INET);
    render_matrix("campfire", rendered);
    succeeds("play", "campfire", "--ddp", leds.address, MATRIX, MOMENT, "--serpentine", "--columns", "--first",
             "bottom-left", "--order", "GRB", "--brightness", "100");
    receive(&leds, received, LEDS);
    for (int i = 0; i < 3 * LEDS; i++) {
        int x = i / 3 / HEIGHT;
        int y = x % 2 ? i / 3 % HEIGHT : HEIGHT - 1 - i / 3 % HEIGHT;
        int channel = (const int[]){1, 0, 2}[i % 3];
        double expected = 100 * pow(rendered[3 * (y * WIDTH + x) + channel] / 255.0, 2.2);
        assert_true(fabs(received[i] - expected) <= 1);
    }
    close(leds.socket);
}

static void flames_run_along_a_strip(void **state)
{
    (void)state;
    receiver leds = listen_on(AF_INET);
    pid_t child = start_wick((surroundings){0}, ARGUMENTS("play", "wall", "--ddp", leds.address, "--size", "144x1"));
    uint8_t frames[2][3 * STRIP] = {0};
    long near = 0;
    long far = 0;
    for (int frame = 0; frame < 20; frame++) { // The sequence number starts again on the way.
        uint8_t *bytes = frames[frame > 0];
        receive(&leds, bytes, STRIP);
        for (int i = 0; i < STRIP / 4; i++) {
            near += bytes[3 * i];
            far += bytes[3 * (STRIP - 1 - i)];
        }
    }
    kill(child, SIGTERM);
    assert_int_equal(finish_wick(child), -SIGTERM);
    assert_true(near > 20 * (STRIP / 4) * 64 && near > 4 * far);
    assert_memory_not_equal(frames[0], frames[1], sizeof frames[0]);
    close(leds.socket);
}

static void a_one_shot_repeats(void **state)
{
    (void)state;
    write_file("flash.json", "{\"wick\": 1, \"layers\": [{\"type\": \"particles\", \"rate\": 0, \"life\": 0.1,"
                             "\"bursts\": [{\"count\": 20}]}]}");
    receiver leds = listen_on(AF_INET);
    pid_t child = start_wick((surroundings){0},
                             ARGUMENTS("play", "flash.json", "--ddp", leds.address, "--size", "1x1", "--time", "0.01"));
    int flashes = 0;
    uint8_t before = 0;
    for (int frame = 0; frame < 30 && flashes < 2; frame++) {
        uint8_t led[3];
        receive(&leds, led, 1);
        flashes += led[0] && !before;
        before = led[0];
    }
    kill(child, SIGTERM);
    assert_int_equal(finish_wick(child), -SIGTERM);
    assert_int_equal(flashes, 2);
    close(leds.socket);
}

// WLED would take the eleventh packet for a late one of the frame before.
static void only_frames_of_up_to_ten_packets_are_numbered(void **state)
{
    (void)state;
    receiver leds = listen_on(AF_INET);
    uint8_t received[3 * 80 * 61];
    succeeds("play", "spray.json", "--ddp", leds.address, "--size", "80x60", MOMENT);
    receive(&leds, received, 80 * 60);
    succeeds("play", "spray.json", "--ddp", leds.address, "--size", "80x61", MOMENT);
    receive(&leds, received, 80 * 61);
    close(leds.socket);
}

static void ipv6_is_reached(void **state)
{
    (void)state;
    receiver leds = listen_on(AF_INET6);
    if (leds.socket < 0) {
        skip();
    }
    uint8_t received[3 * LEDS];
    succeeds("play", "spray.json", "--ddp", leds.address, MATRIX, MOMENT);
    receive(&leds, received, LEDS);
    close(leds.socket);
}

static void a_closed_port_does_not_end_the_show(void **state)
{
    (void)state;
    receiver leds = listen_on(AF_INET);
    close(leds.socket);
    succeeds("play", "spray.json", "--ddp", leds.address, MATRIX, "--duration", "0.2");
}

static void wrong_usage_is_named(void **state)
{
    (void)state;
    const char *const addresses[] = {
        "",     ":4048",     "127.0.0.1:", "127.0.0.1:0",      "127.0.0.1:65536", "127.0.1", "127.0.0.256",
        "[::1", "[::1]4048", ":::1",       "http://localhost", "local host"};
    for (size_t i = 0; i < sizeof addresses / sizeof *addresses; i++) {
        fails(2, "--ddp takes a name or an address", "play", "campfire", MATRIX, MOMENT, "--ddp", addresses[i]);
    }
    receiver leds = listen_on(AF_INET);
    setenv("SDL_VIDEODRIVER", "absent", 1); // No window must open, wherever this runs.
    fails(1, "--terminal or --ddp", "play", "campfire");
    fails(2, "--renderer gl does not go with --terminal", "play", "campfire", "--terminal", "--renderer", "gl");
    fails(2, "--renderer gl does not go with --ddp", "play", "campfire", "--ddp", leds.address, "--renderer", "gl");
    fails(2, "--fullscreen does not go with --terminal", "play", "campfire", "--terminal", "--fullscreen");
    fails(2, "--gamma does not go with a window", "play", "campfire", "--gamma", "2");
    fails(2, "--size 16x16", "play", "campfire", "--ddp", leds.address);
    fails(2, "65536 in all", "play", "campfire", "--ddp", leds.address, "--size", "300x300");
    fails(2, "R, G and B", "play", "campfire", "--ddp", leds.address, "--order", "RGG");
    fails(2, "--ddp does not go with --terminal", "play", "campfire", "--terminal", "--ddp", leds.address);
    fails(2, "--gamma does not go with --terminal", "play", "campfire", "--terminal", "--gamma", "2");
    fails(1, "cells; the most is", "play", "wall", "--terminal", MOMENT, "--instances", "100000");
    fails(2, "give a --duration", "play", "campfire", "--terminal");
    close(leds.socket);
}

// Acts as a terminal would on the sequences that play uses, and refuses any that is torn.
static void replay(const char *text, uint8_t rgb[3 * LEDS])
{
    long x = 0;
    long y = 0;
    uint8_t colors[2][3] = {0};
    while (*text) {
        if (*text != '\033') {
            bool is_block = strncmp(text, "▀", 3) == 0;
            assert_true((is_block || *text == ' ') && x < WIDTH && y < HEIGHT);
            memcpy(rgb + 3 * (y * WIDTH + x), colors[is_block], 3);
            memcpy(rgb + 3 * ((y + 1) * WIDTH + x++), colors[0], 3);
            text += is_block ? 3 : 1;
            continue;
        }
        assert_true(text[1] == '[');
        long values[5] = {0};
        char *end = (char *)text + 1 + (text[2] == '?');
        for (int i = 0; i == 0 || (i < 5 && *end == ';'); i++) {
            values[i] = strtol(end + 1, &end, 10);
        }
        assert_true(*end && strchr("HCmJhl", *end));
        y = *end == 'H' ? 2 * (values[0] - 1) : y;
        x = *end == 'H' ? values[1] - 1 : x + (*end == 'C' ? values[0] : 0);
        for (int i = 0; *end == 'm' && i < 3; i++) {
            colors[values[0] == 38][i] = (uint8_t)values[2 + i];
        }
        text = end + 1;
    }
}

static void the_changes_add_up_to_the_last_frame(void **state)
{
    (void)state;
    uint8_t rendered[3 * LEDS];
    uint8_t shown[3 * LEDS];
    render_matrix("campfire", rendered);
    succeeds("play", "campfire", "--terminal", "--colors", "true", MATRIX, "--time", "0.75", "--fps", "20",
             "--duration", "0.3");
    file text = read_file("out");
    replay(text.data, shown);
    assert_memory_equal(shown, rendered, sizeof rendered);
    free(text.data);
}

static void a_still_picture_is_written_once(void **state)
{
    (void)state;
    succeeds("play", "spray.json", "--set", "main.rate=0", "--terminal", "--duration", "0.01");
    keep_output("one");
    succeeds("play", "spray.json", "--set", "main.rate=0", "--terminal", "--duration", "0.2");
    assert_true(file_size("one") > 80 * 24 && files_match("one", "out"));
}

// The far end takes all the text at once, as a network does, but answers only the first question.
static void frames_wait_for_a_terminal_that_is_behind(void **state)
{
    (void)state;
    int far_end = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    assert_true(far_end >= 0 && grantpt(far_end) == 0 && unlockpt(far_end) == 0);
    int screen = open(ptsname(far_end), O_RDWR | O_NOCTTY);
    assert_int_equal(dup2(screen, STDIN_FILENO), STDIN_FILENO);
    setenv("TERM", "xterm", 1);
    pid_t child = start_wick((surroundings){.output = screen},
                             ARGUMENTS("play", "spray.json", "--terminal", "--fps", "1000", "--size", "8x8"));
    int questions = 0;
    char byte = 0;
    while (questions <= 3 && poll(&(struct pollfd){far_end, POLLIN, 0}, 1, questions < 3 ? PATIENCE : 100) == 1) {
        assert_int_equal(read(far_end, &byte, 1), 1);
        if (byte == 'n' && ++questions == 1) {
            assert_int_equal(write(far_end, "\033[0n", 4), 4);
        }
    }
    assert_int_equal(write(far_end, "q\033[0n\033[0n", 9), 9);
    assert_int_equal(finish_wick(child), 0);
    assert_int_equal(questions, 3);
    close(screen);
    close(far_end);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(a_matrix_gets_the_rendered_frame),
        cli_test(wiring_gamma_and_brightness_apply),
        cli_test(flames_run_along_a_strip),
        cli_test(a_one_shot_repeats),
        cli_test(only_frames_of_up_to_ten_packets_are_numbered),
        cli_test(ipv6_is_reached),
        cli_test(a_closed_port_does_not_end_the_show),
        cli_test(wrong_usage_is_named),
        cli_test(the_changes_add_up_to_the_last_frame),
        cli_test(a_still_picture_is_written_once),
        cli_test(frames_wait_for_a_terminal_that_is_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
