#include <wick/effect.h>

#include <string.h>

#include "effect/text.h"

wick_setting wick_default(void)
{
    return (wick_setting){.type = WICK_SETTING_DEFAULT};
}

wick_setting wick_flag(bool flag)
{
    return (wick_setting){.type = WICK_SETTING_FLAG, .as.flag = flag};
}

wick_setting wick_number(double number)
{
    return (wick_setting){.type = WICK_SETTING_NUMBER, .as.number = number};
}

wick_setting wick_text(const char *text)
{
    return (wick_setting){.type = WICK_SETTING_TEXT, .as.text = text ? text : ""};
}

wick_setting wick_rgb(uint32_t rgb)
{
    return wick_rgba(rgb << 8 | 0xff);
}

wick_setting wick_rgba(uint32_t rgba)
{
    return (wick_setting){.type = WICK_SETTING_COLOR, .as.color = rgba};
}

static wick_setting number_item(const wick_setting *setting, int index)
{
    return wick_number(setting->as.numbers[index]);
}

wick_setting wick_point(double x, double y)
{
    wick_setting point = wick_vector(x, y, 0);
    point.count = 2;
    return point;
}

wick_setting wick_vector(double x, double y, double z)
{
    return (wick_setting){.type = WICK_SETTING_LIST, .count = 3, .as.numbers = {x, y, z}, .item = number_item};
}

static wick_setting min_max_item(const wick_setting *setting, int index)
{
    return wick_member(index == 0 ? "min" : "max", number_item(setting, index));
}

wick_setting wick_min_max(double min, double max)
{
    return (wick_setting){.type = WICK_SETTING_OBJECT, .count = 2, .as.numbers = {min, max}, .item = min_max_item};
}

static wick_setting mean_sigma_item(const wick_setting *setting, int index)
{
    return wick_member(index == 0 ? "mean" : "sigma", number_item(setting, index));
}

wick_setting wick_mean_sigma(double mean, double sigma)
{
    return (wick_setting){
        .type = WICK_SETTING_OBJECT, .count = 2, .as.numbers = {mean, sigma}, .item = mean_sigma_item};
}

static wick_setting array(const void *items, int count, wick_setting (*item)(const wick_setting *, int))
{
    return (wick_setting){
        .type = WICK_SETTING_LIST, .count = count, .as.pointers = {items}, .item = items ? item : NULL};
}

static wick_setting key_part(const wick_setting *setting, int index)
{
    const wick_key *key = setting->as.pointers[0];
    return wick_number(wick_as_written(index == 0 ? key->time : key->value));
}

static wick_setting key_item(const wick_setting *setting, int index)
{
    return array((const wick_key *)setting->as.pointers[0] + index, 2, key_part);
}

wick_setting wick_keys(const wick_key *keys, int count)
{
    return array(keys, count, key_item);
}

static wick_setting color_key_part(const wick_setting *setting, int index)
{
    const wick_color_key *key = setting->as.pointers[0];
    return index == 0 ? wick_number(wick_as_written(key->time)) : wick_rgba(key->color);
}

static wick_setting color_key_item(const wick_setting *setting, int index)
{
    return array((const wick_color_key *)setting->as.pointers[0] + index, 2, color_key_part);
}

wick_setting wick_color_keys(const wick_color_key *keys, int count)
{
    return array(keys, count, color_key_item);
}

static wick_setting setting_item(const wick_setting *setting, int index)
{
    return ((const wick_setting *)setting->as.pointers[0])[index];
}

wick_setting wick_list(const wick_setting *items, int count)
{
    return array(items, count, setting_item);
}

wick_setting wick_object(const wick_setting *members, int count)
{
    wick_setting object = wick_list(members, count);
    object.type = WICK_SETTING_OBJECT;
    return object;
}

wick_setting wick_member(const char *key, wick_setting setting)
{
    setting.key = key;
    return setting;
}

wick_setting wick_setting_item(wick_setting setting, int index)
{
    bool exists = setting.item && index >= 0 && index < setting.count;
    wick_setting item = exists ? setting.item(&setting, index) : wick_default();
    if (setting.type == WICK_SETTING_OBJECT && !item.key) {
        item.key = "";
    }
    return item;
}

wick_setting wick_setting_find(wick_setting setting, const char *key)
{
    for (int i = 0; key && setting.type == WICK_SETTING_OBJECT && i < setting.count; i++) {
        wick_setting member = wick_setting_item(setting, i);
        if (strcmp(member.key, key) == 0) {
            return member;
        }
    }
    return wick_default();
}
