/* Named values, as aligned lines or as one JSON object. */
#ifndef CLI_LISTING_H
#define CLI_LISTING_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    bool json;
    size_t fields, items; /* printed so far, and in the open list */
} listing;

/* Prints a JSON string of ASCII text. */
void print_json_string(const char *text);

/* Leaves out a field that has no value. */
void field(listing *out, const char *name, const char *value);

void open_list(listing *out, const char *name);
void item(listing *out, const char *value);
void close_list(const listing *out);
void end_listing(const listing *out);

/* The version, the processor and the back end in use. */
void list_machine(listing *out);

#endif
