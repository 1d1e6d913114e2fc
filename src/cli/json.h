/* Results as one JSON object on standard output. Each is false if memory ran out. */
#ifndef CLI_JSON_H
#define CLI_JSON_H

#include "throng/model.h"

bool json_print_results(throng_sim *sim, const throng_result *result);
bool json_print_review(const throng_model *model);

#endif
