// A campfire in a host's own 3D scene: seen through its matrices, hidden by its depth, and lighting its stones.
//     cc examples/scene.c $(pkg-config --cflags --libs wick_io wick_gl glfw3 glesv2) -lm -o scene && ./scene
#include <math.h>
#include <stdio.h>
#include <string.h>

#define GLFW_INCLUDE_ES3
#include <GLFW/glfw3.h>

#include <wick/gl.h>
#include <wick/io.h>
#include <wick/wick.h>

// The host's scene is boxes, made from vertex numbers alone: a floor, and a ring of standing stones.
static const char vertex_shader[] =
    "#version 300 es\n"
    "uniform mat4 view, projection;\n"
    "out vec3 place, normal;\n"
    "void main() {\n"
    "    int face = gl_VertexID / 6, corner = int[](0, 1, 2, 2, 1, 3)[gl_VertexID % 6];\n"
    "    mat3 axes = mat3(face < 3 ? 1.0 : -1.0);\n"
    "    normal = axes[face % 3];\n"
    "    vec3 unit = normal + axes[(face + 1) % 3] * float(corner % 2 * 2 - 1)\n"
    "                       + axes[(face + 2) % 3] * float(corner / 2 * 2 - 1);\n"
    "    float angle = float(gl_InstanceID) * 0.8976;\n"
    "    place = gl_InstanceID == 0 ? unit * vec3(9, 0.1, 9) - vec3(0, 0.11, 0)\n"
    "                               : unit * vec3(0.1, 0.45, 0.1) + vec3(1.4 * sin(angle), 0.4, 1.4 * cos(angle));\n"
    "    gl_Position = projection * view * vec4(place, 1);\n"
    "}\n";

// A light falls off as <wick/draw.h> says.
static const char fragment_shader[] =
    "#version 300 es\n"
    "precision highp float;\n"
    "uniform vec4 light_places[8]; // With the radius.\n"
    "uniform vec3 light_colors[8];\n"
    "uniform int light_count;\n"
    "in vec3 place, normal;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    vec3 light = vec3(0.03, 0.04, 0.07) * (1.0 + 0.5 * normal.y + 0.2 * normal.x);\n"
    "    for (int i = 0; i < light_count; i++) {\n"
    "        vec3 to = (light_places[i].xyz - place) / light_places[i].w;\n"
    "        float reach = max(1.0 - dot(to, to), 0.0);\n"
    "        light += light_colors[i] * reach * reach * max(dot(normal, normalize(to)), 0.0);\n"
    "    }\n"
    "    color = vec4(pow(0.2 * light, vec3(1.0 / 2.2)), 1);\n"
    "}\n";

static GLuint make_program(void)
{
    GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, &(const char *){i ? fragment_shader : vertex_shader}, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    return program;
}

static void draw_scene(GLuint program, const wick_camera *camera, const wick_draw_list *list)
{
    wick_vec3 colors[8] = {0};
    float places[8][4] = {0};
    int count = list->light_count < 8 ? (int)list->light_count : 8;
    for (int i = 0; i < count; i++) {
        memcpy(places[i], &list->lights[i].position, sizeof(wick_vec3));
        places[i][3] = list->lights[i].radius;
        colors[i] = list->lights[i].color;
    }
    glClearColor(0.02f, 0.025f, 0.05f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, camera->view);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE, camera->projection);
    glUniform4fv(glGetUniformLocation(program, "light_places"), 8, places[0]);
    glUniform3fv(glGetUniformLocation(program, "light_colors"), 8, &colors[0].x);
    glUniform1i(glGetUniformLocation(program, "light_count"), count);
    glDrawArraysInstanced(GL_TRIANGLES, 0, 36, 8);
}

// Circles the fire, looking a little down, and sees from 0.1 to 50 meters.
static wick_camera make_camera(float angle, float aspect)
{
    const float s = sinf(angle), c = cosf(angle), down = 0.28f, level = 0.96f;
    const float view[16] = {c,  -s * down, s * level, 0, 0, level, down, 0,
                            -s, -c * down, c * level, 0, 0, -0.4f, -4,   1};
    const float projection[16] = {[0] = 3 / aspect, [5] = 3, [10] = -1.004f, [11] = -1, [14] = -0.2004f};
    return wick_camera_matrices(view, projection);
}

// GLFW gives a pointer to a function, and Wick takes one to anything.
static void *load(const char *name)
{
    return (union {
               GLFWglproc function;
               void *any;
           }){glfwGetProcAddress(name)}
        .any;
}

int main(int argc, char **argv)
{
    glfwInit();
    glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_ES_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    GLFWwindow *window = glfwCreateWindow(960, 600, "Wick", NULL, NULL);
    if (!window) {
        fprintf(stderr, "cannot open a window with OpenGL ES 3.0\n");
        return 1;
    }
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    GLuint program = make_program();

    wick_error error;
    wick_gl_def def = wick_default_gl_def();
    def.load = load;
    wick_gl *gl = wick_gl_create(&def, &error);
    wick_effect *effect = wick_effect_load(argc > 1 ? argv[1] : "effects/campfire.json", NULL, &error);
    wick_world *world = wick_world_create(NULL, &error);
    wick_view *view = wick_view_create(NULL, &error);
    if (effect) {
        wick_effect_assign(effect, "scene.ground.visible=false", NULL, NULL); // If it has one: the host has its own.
    }
    bool ok =
        gl && effect && world && view && wick_effect_check(effect, &error) && wick_spawn(world, effect, NULL, &error);

    for (double before = glfwGetTime(); ok && !glfwWindowShouldClose(window); glfwPollEvents()) {
        double now = glfwGetTime();
        wick_world_update(world, now - before);
        before = now;
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        if (width > 0 && height > 0) {
            glViewport(0, 0, width, height);
            wick_camera camera = make_camera((float)(0.1 * now) + 0.2f, (float)width / (float)height);
            const wick_draw_list *list = wick_view_draw(view, world, &camera);
            draw_scene(program, &camera, list);
            ok = wick_gl_draw(gl, list, NULL, &error); // Over the picture, and against its depth.
        }
        glfwSwapBuffers(window);
    }
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
    }

    wick_view_destroy(view);
    wick_world_destroy(world);
    wick_effect_destroy(effect);
    wick_gl_destroy(gl);
    glfwTerminate();
    return ok ? 0 : 1;
}
