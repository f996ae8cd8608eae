/* usage: parse_only FILE
 *
 * Reads libyaml's events and drops them: the least that any generator must do. */
#include <yaml.h>

int main(int argc, char **argv) {
    yaml_parser_t parser;
    if (argc != 2 || !freopen(argv[1], "rb", stdin) || !yaml_parser_initialize(&parser)) {
        return 2;
    }
    yaml_parser_set_input_file(&parser, stdin);
    for (yaml_event_t event; yaml_parser_parse(&parser, &event); yaml_event_delete(&event)) {
        if (event.type == YAML_STREAM_END_EVENT) {
            return 0;
        }
    }
    return 1;
}
