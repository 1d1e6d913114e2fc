/* A stranger's program, in C and C++ alike: runs a bank, and prints how many were served. */
#include <stdio.h>
#include <string.h>
#include <throng/throng.h>

int main(int argc, char **argv)
{
    throng_load_options options;
    memset(&options, 0, sizeof options);
    options.kinds = throng_builtin_kinds();
    options.engine = THRONG_FIBERS;
    throng_error error = {THRONG_OK, ""};
    throng_model *model = argc == 2 ? throng_model_load(argv[1], &options, &error) : NULL;
    if (!model) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    throng_sim *sim = throng_model_sim(model);
    throng_metric served;
    throng_run(sim);
    if (throng_metric_find(sim, "tellers.served", &served))
        printf("%.0f\n", throng_metric_value(sim, served));
    throng_model_destroy(model);
    return 0;
}
