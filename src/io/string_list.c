/* Grows arrays, and lists of strings. */
#include "io/string_list.h"

#include <stdlib.h>
#include <string.h>

void *pc_grow(pc_error *error, void *array, int64_t *room, int64_t wanted, int64_t size) {
    if (array && wanted <= *room)
        return array;
    *room = 2 * wanted + 16;
    void *larger = realloc(array, (size_t)(*room * size));
    if (!larger) {
        free(array);
        pc_explain(error, "out of memory");
    }
    return larger;
}

pc_status pc_strings_extend(pc_strings *list, const char *bytes, int64_t length, pc_error *error) {
    PC_TRY(PC_GROW(error, list->bytes, list->room, list->size + length + 1));
    memcpy(list->bytes + list->size, bytes, (size_t)length);
    list->size += length;
    return PC_OK;
}

pc_status pc_strings_add(pc_strings *list, const char *bytes, int64_t length, pc_error *error) {
    PC_TRY(pc_strings_extend(list, bytes, length, error));
    PC_TRY(PC_GROW(error, list->ends, list->slots, list->count + 1));
    list->bytes[list->size++] = '\0';
    list->ends[list->count++] = list->size;
    return PC_OK;
}

void pc_strings_free(pc_strings *list) {
    free(list->bytes);
    free(list->ends);
    *list = (pc_strings){0};
}
