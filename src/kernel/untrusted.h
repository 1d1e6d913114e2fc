/* Undoes trusted.h, for a file that defines the checked calls or makes them on a user's behalf. */
#ifndef KERNEL_UNTRUSTED_H
#define KERNEL_UNTRUSTED_H

#include "kernel/trusted.h"

#undef throng_kind_add
#undef throng_entity_add
#undef throng_state
#undef throng_shared
#undef throng_me
#undef throng_my_key
#undef throng_my_place
#undef throng_random
#undef throng_state_of
#undef throng_shared_of
#undef throng_key_of
#undef throng_random_of
#undef throng_place_of
#undef throng_spawn
#undef throng_release
#undef throng_rouse
#undef throng_summon
#undef throng_retain
#undef throng_drop
#undef throng_enter
#undef throng_leave
#undef throng_leave_quietly
#undef throng_invite
#undef throng_tally_add

#endif
