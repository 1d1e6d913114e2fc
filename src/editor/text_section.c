/* What one section of a model text says. */
#include "editor/parsed_text.h"

const text_entry *text_entry_alike(const text_section *section, span key)
{
    for (size_t i = 0; section && i < section->entry_count; i++)
        if (names_alike(section->entries[i].key, key))
            return &section->entries[i];
    return NULL;
}

const text_entry *text_entry_named(const text_section *section, const char *key)
{
    return text_entry_alike(section, span_of(key));
}

const text_entry *text_entry_on(const text_section *section, uint32_t line)
{
    for (size_t i = 0; section && i < section->entry_count; i++)
        if (section->entries[i].line == line)
            return &section->entries[i];
    return NULL;
}

span text_section_value(const text_section *section, const char *key)
{
    const text_entry *entry = text_entry_named(section, key);
    return entry ? span_unquote(entry->value) : span_of("");
}

bool text_section_is_bare(const text_section *section)
{
    return section->name.start == section->kind_name.start;
}

bool text_section_is_overrides(const text_section *section)
{
    return text_section_is_bare(section) && span_is(section->kind_name, "set");
}

span text_section_own_name(const text_section *section)
{
    return section->container ? span_tail(section->name) : section->name;
}
