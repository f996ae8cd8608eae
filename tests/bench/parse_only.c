/* usage: parse_only FILE
 *
 * Reads libyaml's events and drops them: the least that any generator must do. */
#include <yaml.h>

int main(int argc, char **argv) {
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    yaml_parser_t parser;
    if (!file || !yaml_parser_initialize(&parser)) {
        return 2;
    }
    yaml_parser_set_input_file(&parser, file);
    for (yaml_event_t event; yaml_parser_parse(&parser, &event); yaml_event_delete(&event)) {
        if (event.type == YAML_STREAM_END_EVENT) {
            return 0;
        }
    }
    return 1;
}
