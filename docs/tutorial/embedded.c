/* The library alone: builds an M/M/1 queue in C, and runs it at three loads. */
#include <throng/throng.h>

int main(void)
{
    throng_error error = {0};
    for (int quarters = 1; quarters <= 3 && !error.status; quarters++) {
        throng_blueprint *plan = throng_blueprint_create();
        throng_blueprint_section(plan, "run");
        throng_blueprint_key(plan, "until", "1000000");
        throng_blueprint_section(plan, "source door");
        throng_blueprint_key(plan, "interval", "exponential(1)");
        throng_blueprint_key(plan, "to", "desk");
        throng_blueprint_section(plan, "queue desk");
        throng_blueprint_key(plan, "service", "exponential(%g)", quarters / 4.0);
        throng_blueprint_key(plan, "to", "exit");
        throng_blueprint_section(plan, "sink exit");

        const throng_load_options options = {.engine = THRONG_FIBERS};
        throng_model *model = throng_blueprint_load(plan, &options, &error);
        throng_blueprint_destroy(plan);
        if (!model)
            break;
        throng_sim *sim = throng_model_sim(model);
        error = throng_run(sim)->error;
        printf("load %.2f: wait %.3f\n", quarters / 4.0,
               throng_read(sim, "desk.wait.mean", &error));
        throng_model_destroy(model);
    }
    if (error.status)
        fprintf(stderr, "%s\n", error.message);
    return (int)error.status;
}
